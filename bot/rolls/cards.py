"""The cards of /check, /xia and /roll, and what stands in for a hidden one."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards import checks
from bot.cards.card import Button, Card, Tone
from bot.cards.checks import PEEK, REVEAL
from bot.cards.pages import paged, turning
from bot.cards.words import clip, counted, dotted, fitting, literal, name_of, number, percent
from bot.model.macros import Macros
from bot.rolls.state import CheckRoll, LoneRoll, XiaRoll
from rules.d20.check import chance
from rules.dice.roller import Result, grand_total

_AGAIN = Button("Roll again", "again")
_MARKS = {"plain": "", "dropped": "~~", "exploded": "**", "hit": "**"}
_ROOM = 3500


def card(lone: LoneRoll) -> Card:
    """The whole result: public, or else for the eyes of whoever may peek."""
    roll = lone.roll
    if isinstance(roll, CheckRoll):
        drawn = _check(lone, roll)
    elif isinstance(roll, XiaRoll):
        drawn = _test(lone, roll)
    else:
        drawn = _dice(lone, roll.results)
    drawn.controls = [*drawn.controls, _AGAIN]
    if lone.secrecy.dice == "self":
        drawn.footer = "Only you can see this roll."
    elif lone.secrecy:
        drawn.footer = "Hidden from the table until it is revealed."
        drawn.controls.append(REVEAL)
    return drawn


def stub(lone: LoneRoll, *, stranger: bool) -> Card:
    """Says only who rolled, unless that is a stranger. Even a label could give a secret away."""
    who = "Only GMs" if lone.secrecy.dice == "blind" else "The roller and GMs"
    lines = [f"{'The GM' if stranger else name_of(lone.actor)} rolled in secret."]
    return Card("🔒 Hidden roll", lines, footer=f"{who} can peek.", controls=[PEEK, REVEAL])


def receipt() -> Card:
    return Card("🔒 Rolled blind", ["Only the GMs can see the result."])


def macros(saved: Macros, page: int) -> Card:
    listed = list(saved.names.values())
    shown, page, pages = paged(listed, page, 15)
    lines = [f"**{literal(name)}** · {clip(literal(saved.dice[name]), 150)}" for name in shown]
    lines = lines or ["None yet. Try `/macro save name:climb dice:d20+4`."]
    title, footer = f"🎲 {counted(len(listed), 'macro')}", "Type a name in /roll, as in climb+2."
    return Card(title, lines, Tone.OPEN, footer, turning("macros", page, pages))


def summary(lone: LoneRoll) -> str:
    """One plain line for the history."""
    roll = lone.roll
    if isinstance(roll, CheckRoll):
        told = checks.check_summary(lone.actor.skill, roll.check, roll.dc)
    elif isinstance(roll, XiaRoll):
        told = checks.test_summary(
            checks.approach(roll.trait, roll.trigram, roll.called), roll.test
        )
    elif any(result.label for result in roll.results):
        told = _labelled(roll.results)
    else:
        totals = ", ".join(map(_with_verdict, roll.results))
        # Totals first where the line may be clipped.
        short = len(roll.notation) <= 60
        told = f"{roll.notation} = {totals}" if short else f"{totals} on {roll.notation}"
    return dotted(told, lone.label)


def _labelled(results: Sequence[Result]) -> str:
    """`Bow to hit: 17 on 1d20+6; Bow damage: 9 on 1d8+4`, short of the dice if they are long."""
    parts = []
    for (dice, label), alike in groupby(results, lambda each: (each.expression, each.label)):
        totals = ", ".join(map(_with_verdict, alike))
        told = f"{totals} on {dice}" if len(dice) <= 40 or not label else totals
        parts.append(f"{clip(label, 80)}: {told}" if label else told)
    return "; ".join(parts)


def _with_verdict(result: Result) -> str:
    verdict = checks.verdict_of(result.succeeded)
    return f"{number(result.total)} ({verdict})" if verdict else number(result.total)


def _heading(lone: LoneRoll, what: str | None) -> str:
    by = f"rolled by <@{lone.by}>" if lone.actor.user not in (None, lone.by) else None
    return dotted(name_of(lone.actor), what, lone.label and literal(lone.label), by)


def _check(lone: LoneRoll, roll: CheckRoll) -> Card:
    check, dc, actor = roll.check, roll.dc, lone.actor
    skill = actor.skill and literal(actor.skill)
    if roll.stand_in:
        skill = f"{skill} (using {literal(roll.stand_in)})"
    elif skill and actor.needs_modifier:
        skill += " (no sheet, so +0)"
    lines = [_heading(lone, skill), checks.working(check)]
    if dc is not None:
        lines.append(f"{percent(chance(check.modifier, dc))} chance")
    title, tone = checks.headline(check.verdict(dc), checks.against(check, dc))
    return Card(title, lines, tone, controls=checks.activation_buttons(check))


def _test(lone: LoneRoll, roll: XiaRoll) -> Card:
    test = roll.test
    lines = [
        _heading(lone, checks.approach(roll.trait, roll.trigram, roll.called)),
        checks.test_working(test),
    ]
    if test.die:
        lines.append(f"🎲 **{test.die}** · {percent(test.chance or 0)} chance")
    title, tone = checks.headline(checks.verdict_of(test.succeeded), checks.test_result(test))
    return Card(title, [*lines, *checks.test_notes(test)], tone)


def _dice(lone: LoneRoll, results: Sequence[Result]) -> Card:
    first, *rest = results
    totals = ", ".join([number(result.total) for result in results]) if rest else _total(first)
    # An attack's verdict heads its damage too. Several verdicts are each on their own line.
    verdict = first.succeeded if all(each.succeeded is None for each in rest) else None
    title, tone = checks.headline(
        checks.verdict_of(verdict), totals if len(totals) < 200 else f"{len(results)} results"
    )
    may_fit = sum(len(result.pieces) for result in results) <= _ROOM
    lines = _result_lines(results, working=True, most=2000) if may_fit else []
    if not may_fit or sum(map(len, lines)) > _ROOM:
        shorter = (_result_lines(results, working=False, most=most) for most in (1500, 60))
        lines = [*fitting(_ROOM, shorter), "*Too many dice to show one by one.*"]
    if (total := grand_total(results)) is not None:
        lines.append(f"Sum: **{number(total)}**")
    return Card(title, [_heading(lone, lines[0]), *lines[1:]], tone)


def _total(result: Result) -> str:
    return counted(result.total, "hit") if result.counted else number(result.total)


def _result_lines(results: Sequence[Result], *, working: bool, most: int) -> list[str]:
    lines, understood = [], None
    for result in results:
        if understood != (understood := (result.expression, result.label)):
            note = "counted the dice that meet the target" if result.counted else None
            lines.append(clip(dotted(*map(literal, understood), note), most))
        icon = checks.LOOKS[checks.verdict_of(result.succeeded)][0]
        sums = f" {_working(result)} =" if working else ""
        lines.append(f"{icon}{sums} **{_total(result)}**")
    return lines


def _working(result: Result) -> str:
    # The dots keep `literal` from trimming a piece's own spaces.
    return "".join(
        [
            f"{_MARKS[piece.style]}{literal(f'.{piece.text}.')[1:-1]}{_MARKS[piece.style]}"
            for piece in result.pieces
        ]
    )
