"""How a d20 check and a Xia test are told, on any card and in the history."""

from collections.abc import Iterable, Mapping

from bot.cards.card import Button, Tone
from bot.cards.words import clip, dotted, literal, number
from bot.model.secrecy import FACE_DOWN, FACE_DOWN_TEST
from rules.d20.check import Check, Verdict
from rules.rolling import Part, add_up
from rules.xia.sheet import SYMBOLS, Trait, Trigram
from rules.xia.skill_test import SkillTest

LOOKS: Mapping[Verdict | None, tuple[str, Tone]] = {
    Verdict.SUCCESS: ("✅", Tone.SUCCESS),
    Verdict.FAILURE: ("❌", Tone.FAILURE),
    Verdict.CRITICAL_SUCCESS: ("🌟", Tone.TRIUMPH),
    Verdict.CRITICAL_FAILURE: ("💥", Tone.DISASTER),
    None: ("🎲", Tone.NEUTRAL),
}
PEEK, REVEAL = Button("Peek", "peek"), Button("Reveal", "reveal")
REVEALING = "Show this to everyone here? It cannot be hidden again.", "Reveal"
_LONGEST_WORKING = 700


def verdict_of(succeeded: bool | None) -> Verdict | None:
    return None if succeeded is None else Verdict.SUCCESS if succeeded else Verdict.FAILURE


def headline(verdict: Verdict | None, detail: str) -> tuple[str, Tone]:
    icon, tone = LOOKS[verdict]
    return f"{icon} {dotted(verdict, detail)}", tone


def against(check: Check, dc: int | None) -> str:
    return number(check.total) + ("" if dc is None else f" vs DC {number(dc)}")


def terms(parts: Iterable[Part]) -> str:
    """` + 5 ranks − 2 Wounded`. Parts with no label are shown as one."""
    named = [part for part in parts if part.label]
    bare = add_up(part for part in parts if not part.label)
    text = f" {'−' if bare < 0 else '+'} {abs(bare)}" if bare else ""
    for part in named:
        text += f" {'−' if part.value < 0 else '+'} {abs(part.value)} {part.label}"
    return text


def working(check: Check, *, brief: bool = False, omens: bool = True) -> str:
    """`omens` is off where a threat or error cannot be activated."""
    if check == FACE_DOWN:
        return "🔒 rolled"
    sums = literal(f"{check.die}{terms(check.parts)}")
    if brief or len(sums) > _LONGEST_WORKING:
        sums = f"{check.die}{terms([Part(check.modifier)])}"
    return dotted(f"🎲 {sums} = **{number(check.total)}**", _omens(check) if omens else None)


def check_summary(skill: str | None, check: Check, dc: int | None) -> str:
    sums = f"{check.die}{terms([Part(check.modifier)])} = {against(check, dc)}"
    return dotted(skill or "Check", sums, check.verdict(dc))


def activation_buttons(check: Check | None, seat: int = 0, whose: str = "") -> list[Button]:
    """`whose` tells the buttons apart on a card with several."""
    return [
        Button(
            dotted(f"Activate {what}", clip(whose, 20)),
            f"activate:{seat}:{what}",
            "success" if what == "threat" else "danger",
        )
        for what in (check.activatable if check else ())
    ]


def all_activation_buttons(rolls: Iterable[tuple[int, str, Check | None]]) -> list[Button]:
    """From each roller's seat, name and check, leaving room for a card's other controls."""
    offered = [(seat, name, check) for seat, name, check in rolls if check and check.activatable]
    named = len(offered) > 1
    return [
        button
        for seat, name, check in offered
        for button in activation_buttons(check, seat, name if named else "")
    ][:15]


def _omens(check: Check) -> str:
    if not (check.threat or check.error):
        return ""
    present = {"threat": "threat"} if check.threat else {}
    if check.error:
        present["error"] = "error" if check.die == 1 else "an assistant's error"
    told = [
        f"{words} activated" if what in check.activated else words
        for what, words in present.items()
    ]
    return f"⚡ {', '.join(told)}" + (": they cancel" if len(check.activated) == 2 else "")


def approach(trait: Trait | None, trigram: Trigram | None, called: str = "") -> str:
    names = [trait and trait.title(), trigram and f"{called or trigram.title()} {SYMBOLS[trigram]}"]
    return " + ".join(filter(None, names))


def test_result(test: SkillTest) -> str:
    if test == FACE_DOWN_TEST:
        return "🔒 rolled"
    if test.die is None:
        return "no roll"
    return f"{test.die} vs " + (
        f"rating {number(test.rating)}" if test.target is None else f"target {number(test.target)}"
    )


def test_working(test: SkillTest) -> str:
    parts = (*test.parts, Part(-test.difficulty, "difficulty")) if test.difficulty else test.parts
    sums = literal(terms(parts).removeprefix(" + ") or "0")
    return sums if test.target is None else f"🎯 {sums} = **{number(test.target)}**"


def test_notes(test: SkillTest) -> list[str]:
    """Including why no die was rolled."""
    notes = [literal(note) for note in test.notes]
    if test.die is None and test.automatic is None:
        certain = "6 or more always succeeds" if test.succeeded else "0 or less always fails"
        notes.append(f"A target of {certain}, so no die is rolled.")
    elif test.die is None and not notes:
        notes.append("The result is automatic, so no die is rolled.")
    return notes


def test_summary(what: str, test: SkillTest) -> str:
    return dotted(what or "Xia test", test_result(test), verdict_of(test.succeeded))
