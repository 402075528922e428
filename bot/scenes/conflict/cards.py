"""The board of a dramatic conflict, the form for a pick, and the chart."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.cards.card import Button, Card, Form, Option, Picture, Question, Tone
from bot.cards.pictures import lead
from bot.cards.words import (
    clip,
    counted,
    dotted,
    fitting,
    listed,
    literal,
    name_of,
    number,
    percent,
    quoted,
)
from bot.model.scene import Scene
from bot.scenes.conflict.state import ConflictPlay, members, next_up
from bot.scenes.engine.parts import calling, players
from rules.conflict.deck import Deck, Maneuver
from rules.conflict.engine import SIDES, Conflict, Pick, Side, other
from rules.conflict.odds import ASSUMPTION
from rules.conflict.round import MAX_NARRATION
from rules.rolling import signed

MARKS: Mapping[Side, str] = {"hero": "🔵", "foe": "🔶"}
TONES: Mapping[Side | None, Tone] = {"hero": Tone.HERO, "foe": Tone.FOE, None: Tone.NEUTRAL}
_CONTROLS = (
    Button("Choose maneuver", "pick", "primary"),
    Button("Chart", "chart"),
    Button("Concede", "concede"),
)

Rollers = Mapping[int, tuple[str, int]]
"""The skill and modifier that each seat would roll."""


def side_name(scene: Scene[ConflictPlay], side: Side) -> str:
    """Plain text."""
    seats = members(scene, side) or [0 if side == "hero" else scene.play.heroes]
    first = scene.cast[seats[0]].name
    return f"{first}'s party" if len(seats) > 1 else first


def kind_name(deck: Deck) -> str:
    return "Conflict" if deck.kind == "standard" else literal(deck.kind[0].upper() + deck.kind[1:])


def who_leads(scene: Scene[ConflictPlay]) -> str:
    """Plain text."""
    conflict = scene.play.conflict
    if conflict.ahead is None:
        return "neither side is ahead"
    return f"{side_name(scene, conflict.ahead)} is ahead by {abs(conflict.lead)}"


def lead_text(value: int) -> str:
    return signed(value) if value else "0"


def stakes(scene: Scene[ConflictPlay]) -> str:
    return f"Stakes: {literal(scene.title)}"


def track_picture(conflict: Conflict) -> Picture:
    hero, foe = conflict.hero_threshold, conflict.foe_threshold
    alt = f"The lead is at {number(conflict.lead)}, between thresholds of −{foe} and +{hero}."
    trail = conflict.trail[:-1][-6:]
    name = "_".join(map(str, ("lead", conflict.lead, hero, foe, *trail)))
    return Picture(partial(lead.track, conflict.lead, hero, foe, trail), alt, f"{name}.png")


def ending(scene: Scene[ConflictPlay]) -> tuple[str, Tone]:
    conflict = scene.play.conflict
    if conflict.winner is None:
        return f"⏹️ {kind_name(conflict.deck)} ended", Tone.NEUTRAL
    return f"🏆 {literal(side_name(scene, conflict.winner))} wins", TONES[conflict.winner]


def aftermath(scene: Scene[ConflictPlay]) -> Card:
    """A conflict that ended other than by a finisher."""
    conflict = scene.play.conflict
    how = "Neither side wins."
    if conflict.winner:
        how = f"{literal(side_name(scene, other(conflict.winner)))} concedes."
    title, tone = ending(scene)
    lines = [stakes(scene), how, f"Round {conflict.round} · lead {lead_text(conflict.lead)}"]
    return Card(title, lines, tone, "/conflict recap tells the story.", (), track_picture(conflict))


def board(scene: Scene[ConflictPlay], rollers: Rollers, hero_wins: float) -> Card:
    play, conflict = scene.play, scene.play.conflict
    lines = [
        stakes(scene),
        f"**Lead {lead_text(conflict.lead)}** · {literal(who_leads(scene))}",
        "",
    ]
    for side in SIDES:
        lines += _side(scene, side, rollers, hero_wins if side == "hero" else 1 - hero_wins)
    controls = [*_CONTROLS]
    if play.conceding:
        lines.append(f"🏳️ {literal(side_name(scene, play.conceding))} offers to concede.")
        controls.append(Button("Confirm concession", f"concede:{play.conceding}", "danger"))
    title = f"{kind_name(conflict.deck)} · Round {conflict.round}"
    drawn = Card(title, lines, TONES[conflict.ahead], ASSUMPTION, controls, track_picture(conflict))
    acting = [next_up(scene, side) for side in conflict.waiting if not _automatic(play, side)]
    return calling(drawn, players(scene, acting), "Choose your maneuver.")


def _automatic(play: ConflictPlay, side: Side) -> bool:
    return side == "foe" and play.autopilot


def _side(scene: Scene[ConflictPlay], side: Side, rollers: Rollers, chance: float) -> list[str]:
    conflict, seats = scene.play.conflict, members(scene, side)
    rolls = {seat: f"{rollers[seat][0]} {signed(rollers[seat][1])}".strip() for seat in seats}
    threshold = signed(conflict.hero_threshold if side == "hero" else -conflict.foe_threshold)
    pick = conflict.picks.get(side)
    if len(seats) == 1:
        name, skills = name_of(scene.cast[seats[0]]), literal(rolls[seats[0]])
        ready, choosing, party = "ready", "choosing", None
    else:
        holder = literal(scene.cast[pick.who if pick else next_up(scene, side)].name)
        name, skills = f"**{literal(side_name(scene, side))}**", None
        ready, choosing = f"ready: {holder} rolls", f"{holder}'s turn"
        party = listed((f"{scene.cast[seat].name} ({rolls[seat]})" for seat in seats), 1000)
    waiting = "🤖 autopilot" if _automatic(scene.play, side) else f"⏳ {choosing}"
    steps = conflict.steps_to_finish(side)
    finishing = f"{counted(steps, 'step')} from finishing" if steps else "⭐ **can finish**"
    carried = [f"{signed(part.value)} {part.label}" for part in conflict.carried.get(side, ())]
    details = quoted(
        dotted(finishing, f"{percent(chance)} to win"),
        party,
        dotted(skills, f"threshold {threshold}"),
        f"This round: {listed(carried)}" if carried else None,
    )
    return [f"{MARKS[side]} {name} · {f'✅ {ready}' if pick else waiting}", *details]


def pick_form(
    scene: Scene[ConflictPlay], side: Side, seats: Sequence[int], standing: Pick | None
) -> Form:
    """`standing` is the presser's own earlier pick, offered back to be changed."""
    conflict = scene.play.conflict
    legal = sorted(conflict.legal(side), key=lambda maneuver: not maneuver.finisher)
    options = [
        Option(
            f"{_star(each)}{each.name} · {each.type}",
            each.name,
            clip(dotted(each.effect, each.description), 100),
        )
        for each in legal
    ]
    chart = clip(
        " · ".join(f"{better} beats {worse}" for better, worse in conflict.deck.beats), 100
    )
    maneuver, skill, narration = (
        (standing.maneuver, standing.skill, standing.narration) if standing else (None,) * 3
    )
    questions = [Question("maneuver", "Maneuver", chart or None, maneuver, options=options)]
    if len(seats) > 1:
        who = [Option(scene.cast[seat].name, str(seat)) for seat in seats]
        suggested = next_up(scene, side) if next_up(scene, side) in seats else seats[0]
        questions.append(Question("who", "Who rolls", value=str(suggested), options=who))
    if switches := [each.name for each in legal if each.switches_skill]:
        hint = clip(f"Only with {' or '.join(switches)}", 100)
        questions.append(Question("skill", "Other skill", hint, skill, required=False))
    hint = "What you do, told when the round is revealed"
    questions.append(Question("narration", "Narration", hint, narration, False, MAX_NARRATION))
    name = scene.cast[seats[0]].name if len(seats) == 1 else side_name(scene, side)
    return Form(f"Round {conflict.round} · {name}", f"pick:{side}:{seats[0]}", questions)


def chart(deck: Deck) -> Card:
    rule = dotted(
        *(f"**{literal(better)}** beats {literal(worse)}" for better, worse in deck.beats)
    )
    lines = [literal(deck.description), f"Skills: {listed(deck.skills, 400)}"]
    if rule:
        lines += ["", clip(rule, 500), f"The better type gets {signed(deck.chart_modifier)}."]
    footer = (
        f"The round's winner moves the lead by the margin ÷ {deck.divisor}, plus both swings. "
        f"Effects apply whoever wins. A twist costs the loser {deck.twist_cost} next round. "
        "A finisher needs the lead past the other side's threshold, and ends it if it wins."
    )
    listing = fitting(2900, (_maneuvers(deck, longest) for longest in (50, 25, 12)))
    return Card(f"{kind_name(deck)} · maneuvers", [*lines, *listing], Tone.OPEN, footer)


def _star(maneuver: Maneuver) -> str:
    return "⭐ " if maneuver.finisher else ""


def _maneuvers(deck: Deck, longest_name: int) -> list[str]:
    lines = []
    for type_ in deck.types:
        lines += ["", f"**{literal(type_)}**"]
        lines += [
            f"- {_star(each)}{literal(clip(each.name, longest_name))}: {each.effect}"
            for each in deck.maneuvers
            if each.type == type_
        ]
    return lines
