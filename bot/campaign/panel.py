"""The campaign's part of a GM's panel: the game session, and what is prepared."""

from bot.call import Answer, Call
from bot.campaign import cards, experience, prep, sessions
from bot.cards.card import Button, Form, Menu, Question
from bot.cards.words import listed, literal
from bot.model.campaign import MAX_SUMMARY
from bot.store.campaign import sessions as stored

ROUTE = "evening"
_MOST_LISTED = 25


async def parts(call: Call) -> tuple[list[str], list[Button | Menu]]:
    """Lines and controls. The caller holds no lock."""
    async with call.store.open(call.place) as work:
        saved = list((await prep.readable(call, work)).values())
        latest = await stored.latest(call.store.database, work.table, 1)
    lines: list[str] = []
    controls: list[Button | Menu] = [Button("Start session", f"{ROUTE}:start")]
    if latest and not latest[0].ended:
        lines.append(f"🎬 {literal(cards.name(latest[0]))} is under way in <#{latest[0].home}>.")
        controls = [Button("End session", f"{ROUTE}:end")]
    if saved:
        lines.append(f"🗂️ Prepared: {listed((each.name for each in saved), 300)}")
        controls.append(prep.run_menu(saved[:_MOST_LISTED]))
    return lines, controls


async def press(call: Call, address: str) -> Answer:
    if address == "start":
        return await sessions.start(call, "", None)
    if not call.submitted:
        questions = [
            Question(
                "summary", "The evening in your own words", required=False, longest=MAX_SUMMARY
            ),
            Question("xp", "XP for each character who is here", required=False, longest=7),
        ]
        return Answer(form=Form("End the session", f"{ROUTE}:end", questions))
    xp = call.answers.get("xp", "").strip()
    summary = call.answers.get("summary", "")
    return await sessions.end(call, summary, experience.read_xp(xp) if xp else None, None)
