"""Prepared scenes: keeping, showing and deleting them. All of it is for GMs alone."""

import hashlib
from collections.abc import Mapping, Sequence

from bot.call import Answer, Call
from bot.cards.card import Button, Card, Download, Menu, Option, Tone
from bot.cards.pages import paged, turning
from bot.cards.words import clip, counted, dotted, fitting, literal
from bot.model import visibility
from bot.model.campaign import MAX_PREP, Prep
from bot.model.people import Person
from bot.model.table import Table
from bot.store.campaign import prep as stored
from bot.store.store import Work
from rules import names
from rules.refusal import Refusal

ROUTE = "prep"
_PER_PAGE = 15


def require_gm(table: Table, person: Person) -> None:
    if not visibility.sees_npcs(table, person):
        table.require_gm(person, "use prep")


async def readable(call: Call, work: Work) -> Mapping[str, Prep]:
    require_gm(work.table, call.person)
    return await stored.load(call.store.database, work.table)


async def named(call: Call, typed: str) -> Prep:
    async with call.store.open(call.place) as work:
        saved = await readable(call, work)
    return names.match(typed, saved, "prepared scene", "See /prep list.")


async def tagged(call: Call, work: Work, wanted: str) -> Prep:
    for saved in (await readable(call, work)).values():
        if tag(saved) == wanted:
            return saved
    raise Refusal("That prepared scene has been deleted or replaced. See /prep list.")


def tag(saved: Prep) -> str:
    """For a control's address: short, and changed by any change to the scene."""
    return hashlib.sha256(f"{saved.name} {typed_out(saved)}".encode()).hexdigest()[:16]


async def save(call: Call, new: Prep) -> Answer:
    async with call.store.open(call.place) as work:
        saved = await readable(call, work)
        if (held := saved.get(new.key)) and held != new:
            raise Refusal(
                f"A scene is already prepared as “{held.name}”. Choose another name, "
                "or use /prep delete first."
            )
        if not held and len(saved) >= MAX_PREP:
            raise Refusal(f"A table keeps {MAX_PREP} prepared scenes. Use /prep delete first.")
        work.writes += stored.put(work.table, new)
    return Answer.private(card(new, "Saved. `/prep run` starts it in any channel of this table."))


async def delete(call: Call, wanted: str) -> Answer:
    """The question held the whole command, and stays."""
    async with call.store.open(call.place) as work:
        saved = await tagged(call, work, wanted)
        work.writes.append(stored.drop(work.table, saved))
    words = f"Deleted **{literal(saved.name)}**. The command above would save it again."
    return Answer.private(Card(message=words))


def typed_out(saved: Prep) -> str:
    options = (f"{name}:{value}" for name, value in saved.options.items())
    return " ".join([f"/{saved.command}", *options, f"save_as:{saved.name}"])


def card(saved: Prep, message: str = "") -> Card:
    def lines(longest: int) -> list[str]:
        told = (f"{literal(n)}: {clip(literal(str(v)), longest)}" for n, v in saved.options.items())
        return [f"**/{literal(saved.command)}**", *told]

    whole = lines(4000)
    shown = fitting(3900, (whole, lines(500), lines(40)))
    controls = [
        Button("Start here", f"{ROUTE}:run:{tag(saved)}", "primary"),
        Button("Delete", f"{ROUTE}:ask:{tag(saved)}"),
    ]
    files = [] if shown is whole else [_file(saved)]
    title = f"🗂️ {literal(saved.name)}"
    return Card(title, shown, controls=controls, files=files, message=message)


def deleting(saved: Prep) -> Card:
    command = typed_out(saved)
    fits = len(command) < 3900 and "```" not in command
    lines = [f"```\n{command}\n```" if fits else "The file has the command that made it."]
    controls = [
        Button("Delete", f"{ROUTE}:delete:{tag(saved)}", "danger"),
        Button("Cancel", "cancel"),
    ]
    title, files = f"⚠️ Delete {literal(saved.name)}?", [] if fits else [_file(saved)]
    return Card(title, lines, Tone.FAILURE, controls=controls, files=files)


def listing(saved: Mapping[str, Prep], page: int) -> Card:
    if not saved:
        advice = "Add `save_as` to any command that starts a scene, such as `/challenge start`."
        return Card("🗂️ Prep", [f"Nothing is prepared. {advice}"])
    shown, page, pages = paged(list(saved.values()), page, _PER_PAGE)
    lines = [f"**{literal(each.name)}** · {clip(literal(_gist(each)), 120)}" for each in shown]
    controls: list[Button | Menu] = [run_menu(shown), *turning(f"{ROUTE}:page", page, pages)]
    footer = dotted(counted(len(saved), "prepared scene"), f"page {page + 1} of {pages}")
    return Card("🗂️ Prep", lines, footer=footer, controls=controls)


def run_menu(saved: Sequence[Prep]) -> Menu:
    options = [Option(each.name, tag(each), _gist(each)) for each in saved]
    return Menu("Start a prepared scene here", f"{ROUTE}:run", options)


def _gist(saved: Prep) -> str:
    words = [value for value in saved.options.values() if isinstance(value, str)]
    return dotted(f"/{saved.command}", *words[:2])


def _file(saved: Prep) -> Download:
    return Download("prep.txt", typed_out(saved).encode())
