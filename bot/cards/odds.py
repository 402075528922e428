"""The cards of /odds."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from bot.cards.card import Card, Picture, Tone
from bot.cards.pictures import chart
from bot.cards.words import clip, counted, dotted, literal, number, percent
from rules.d20 import odds
from rules.d20.check import chance
from rules.d20.difficulty import FAILURES, SUCCESSES
from rules.d20.team import Mode
from rules.dice.notation import Request
from rules.dice.odds import distribution
from rules.rolling import signed
from rules.xia import guide, skill_test

_NO_ACTIVATIONS = "Exact, with nothing activated."


def check(modifier: int, dc: int) -> Card:
    lines = [
        f"d20 {signed(modifier)} against DC {number(dc)}",
        "A threat and an error are 5.0% each.",
    ]
    return _against_dc(lambda each: chance(modifier, each), dc, lines)


def xia(rating: int, difficulty: int) -> Card:
    size = abs(difficulty)
    lines = [
        f"Rating {number(rating)} at difficulty {number(-size)}: target {number(rating - size)}",
        f"That is {guide.band(size)}.",
    ]
    sizes = range(max(size - 7, 0), max(size, 7) + 1)
    chances = {-each: float(skill_test.chance(rating, each)) for each in sizes}
    picture = Picture.of(chart.bars(chances, highlight={-size}), "The chance at each difficulty.")
    return _card(
        skill_test.chance(rating, size), lines, "The chart is chance against difficulty.", picture
    )


def contest(modifier: int, opponent_modifier: int) -> Card:
    win, tie, lose = odds.contest(modifier, opponent_modifier)
    lines = [
        f"{signed(modifier)} against {signed(opponent_modifier)}",
        dotted(f"Win **{percent(win)}**", f"tie **{percent(tie)}**", f"lose **{percent(lose)}**"),
        f"As the defender, who takes ties: **{percent(win + tie)}**",
    ]
    return Card(f"🎯 {percent(win)} to win", lines, Tone.OPEN, _NO_ACTIVATIONS)


def team(modifiers: Sequence[int], dc: int, mode: Mode, limit: int | None) -> Card:
    lines = _team(modifiers, f"DC {number(dc)}", mode, limit, odds.team(modifiers, dc, mode, 1))
    return _against_dc(lambda each: odds.team(modifiers, each, mode, limit), dc, lines)


def team_against(modifiers: Sequence[int], opponent: int, mode: Mode, limit: int | None) -> Card:
    together, alone = (odds.team_against(modifiers, opponent, mode, each) for each in (limit, 1))
    lines = _team(modifiers, f"an opponent's {signed(opponent)}", mode, limit, alone)
    return Card(f"🎯 {percent(together)} chance", lines, Tone.OPEN, _NO_ACTIVATIONS)


def _team(
    modifiers: Sequence[int], target: str, mode: Mode, limit: int | None, alone: Fraction
) -> list[str]:
    helping = f"up to {limit} contributing" if limit else "everyone assisting"
    return [
        f"{', '.join(map(signed, modifiers))} against {target}, where the {mode} rolls",
        f"That is with {helping}. With no assists: {percent(alone)}",
    ]


def challenge(modifier: int, dc: int, complexity: int) -> Card:
    needed = SUCCESSES[complexity]
    lines = [
        f"{needed} successes before {FAILURES} failures",
        f"Each is {signed(modifier)} against DC {number(dc)}: {percent(chance(modifier, dc))}",
        "No repeated skills, secondary skills or advantages are counted.",
    ]
    return _against_dc(lambda at: odds.challenge(chance(modifier, at), needed, FAILURES), dc, lines)


def roll(request: Request) -> Card:
    spread, target = distribution(request), request.lines[0].target
    mean = f"{float(spread.mean):,.3f}".rstrip("0").rstrip(".").replace("-", "−")
    lines = [
        dotted(clip(literal(spread.expression), 1500), "counting dice" if spread.counted else None),
        f"Mean **{mean}** · from {number(spread.lowest)} to {number(spread.highest)}",
    ]
    hits = {total for total in spread.chances if target.holds(total)} if target else ()
    alt = f"The chance of each of {counted(len(spread.chances), 'total')}."
    picture = Picture.of(chart.bars(spread.chances, highlight=hits), alt)
    if spread.target_chance is not None:
        return _card(spread.target_chance, lines, "Exact.", picture)
    footer = "Exact. Add a target, as in 3d6 vs 12, for its chance."
    return Card(f"🎯 {mean} on average", lines, Tone.OPEN, footer, picture=picture)


def _against_dc(chance_at: Callable[[int], Fraction], dc: int, lines: list[str]) -> Card:
    chances = {each: float(chance_at(each)) for each in range(dc - 10, dc + 11)}
    picture = Picture.of(chart.bars(chances, highlight={dc}), "The chance of success at each DC.")
    return _card(
        chance_at(dc), lines, f"{_NO_ACTIVATIONS} The chart is chance against DC.", picture
    )


def _card(success: Fraction, lines: list[str], footer: str, picture: Picture) -> Card:
    return Card(f"🎯 {percent(success)} chance", lines, Tone.OPEN, footer, picture=picture)
