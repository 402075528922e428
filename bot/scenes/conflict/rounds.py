"""The record of a conflict's round, and the recap of them all."""

from collections.abc import Sequence

from bot.cards import checks
from bot.cards.card import Button, Card, Download, Picture
from bot.cards.pictures import lead
from bot.cards.words import clip, counted, dotted, listed, literal, name_of, number, quoted
from bot.model.entry import Entry
from bot.model.scene import Scene
from bot.scenes.conflict import cards as conflict
from bot.scenes.conflict.cards import MARKS, TONES, lead_text, side_name
from bot.scenes.conflict.state import ConflictPlay
from rules.conflict.engine import SIDES, Round, Side
from rules.rolling import signed

_RECAP_ROOM = 3000
_LONGEST_ROUND = 600


def record(scene: Scene[ConflictPlay], played: Round) -> Card:
    state = scene.play.conflict
    lines = [*_play(scene, played, "hero"), *_play(scene, played, "foe")]
    lines += _result(scene, played)
    if played.finished:
        title, tone = conflict.ending(scene)
        lines = [conflict.stakes(scene), "", *lines]
        footer = f"Round {played.number} · /conflict recap tells the story."
        return Card(title, lines, tone, footer, picture=conflict.track_picture(state))
    gain = "Push"
    if played.winner:
        name = literal(side_name(scene, played.winner))
        gain = f"{name} gains {played.steps}" if played.steps else f"{name} holds"
    rolls = [
        (play.pick.who, scene.cast[play.pick.who].name, play.check)
        for play in (played.hero, played.foe)
    ]
    buttons: list[Button] = [] if state.ending else checks.all_activation_buttons(rolls)
    return Card(f"Round {played.number} · {gain}", lines, TONES[played.winner], controls=buttons)


def summary(scene: Scene[ConflictPlay], played: Round) -> str:
    """Plain text for the history and the recap: the result, then a line for each thing told."""
    plays = [
        f"{scene.cast[play.pick.who].name}: {play.maneuver} {number(play.check.total)}"
        for play in (played.hero, played.foe)
    ]
    result = "push" if played.winner is None else f"lead {lead_text(played.lead_after)}"
    if played.winner and played.finished:
        result = f"{side_name(scene, played.winner)} wins"
    told = [f"“{play.pick.narration}”" for play in (played.hero, played.foe) if play.pick.narration]
    story = [*told, *(f"🌀 {twist}" for twist in played.twists)]
    return "\n".join(
        [dotted(" vs ".join(plays), result), *(" ".join(each.split()) for each in story)]
    )


def recap(scene: Scene[ConflictPlay], story: Sequence[Entry]) -> Card:
    state = scene.play.conflict
    title, tone = f"{conflict.kind_name(state.deck)} · the story so far", TONES[state.ahead]
    if state.ending or scene.closed:
        title, tone = conflict.ending(scene)
    leads: list[int] = []
    for entry in story:
        if entry.kind == "round":
            leads.append(entry.lead or 0)
        elif leads:  # an activation, or the GM's hand, after that round
            leads[-1] = entry.lead or 0
    told: list[str] = []
    for entry in reversed(story):
        result, *more = map(literal, clip(entry.text, _LONGEST_ROUND).split("\n"))
        line = "\n".join([f"**{literal(entry.name)}** · {result}", *quoted(*more)])
        if sum(map(len, told)) + len(told) + len(line) > _RECAP_ROOM:
            break
        told.insert(0, line)
    sides = " vs ".join(f"{MARKS[side]} **{literal(side_name(scene, side))}**" for side in SIDES)
    lines = [conflict.stakes(scene), sides, "", *(told or ["No round has been played yet."])]
    picture = Picture.of(
        lead.path(leads, state.hero_threshold, state.foe_threshold),
        f"The lead over {counted(len(leads), 'round')}, ending at {number(state.lead)}.",
    )
    card = Card(title, lines, tone, picture=picture)
    if len(told) < len(story) or any(len(entry.text) > _LONGEST_ROUND for entry in story):
        card.footer = "The whole story is in the file."
        whole = "".join(f"{entry.name} · {entry.text}\n" for entry in story)
        card.files = [Download("recap.txt", f"{scene.title}\n\n{whole}".encode())]
    return card


def _play(scene: Scene[ConflictPlay], played: Round, side: Side) -> list[str]:
    play, actor = played.play(side), scene.cast[played.play(side).pick.who]
    maneuver = scene.play.conflict.deck.maneuver(play.maneuver)
    negated = listed((f"{signed(p.value)} {p.label or 'penalties'}" for p in play.negated), 150)
    details = quoted(
        play.pick.narration and f"*“{clip(literal(play.pick.narration), 600)}”*",
        dotted(literal(play.skill), literal(play.type), maneuver.effect),
        checks.working(play.check),
        negated and f"Negated: {negated}",
    )
    return [f"{MARKS[side]} {name_of(actor)} · **{literal(maneuver.name)}**", *details]


def _result(scene: Scene[ConflictPlay], played: Round) -> list[str]:
    state, lines = scene.play.conflict, []
    types = played.hero.type, played.foe.type
    if not (state.deck.chart_bonus(*types) or state.deck.chart_bonus(*reversed(types))):
        lines.append("The chart favours neither side.")
    if played.winner is None:
        lines.append("A tie: the lead stays.")
    elif played.finished:
        lines.append(f"Won by {played.margin} with a finisher.")
    else:
        sums = f"{played.margin_steps} for winning by {played.margin}"
        swing = f", {signed(played.swing)} swing" if played.swing else ""
        lines.append(f"**{counted(played.steps, 'step')}**: {sums}{swing}")
    if failed := played.failed_finisher:
        lines.append(f"{literal(played.play(failed).maneuver)} fails to finish it.")
    lines += [f"🌀 {literal(twist)}" for twist in played.twists]
    if played.twisted:
        cost = signed(-state.deck.twist_cost * len(played.twists))
        lines.append(f"{literal(side_name(scene, played.twisted))} takes {cost} next round.")
    if not played.finished:
        path = [played.lead_before, played.lead_after]
        if state.lead != played.lead_after:
            path.append(state.lead)
        moved = " → ".join(map(lead_text, path))
        lines.append(f"**Lead {moved}** · {literal(conflict.who_leads(scene))}")
    return lines
