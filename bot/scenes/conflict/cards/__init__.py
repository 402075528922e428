"""What the cards of a conflict share, and its chart."""

import hashlib
from collections.abc import Mapping
from functools import partial

from bot.cards.card import Button, Card, Picture, Tone
from bot.cards.pictures import lead
from bot.cards.words import clip, dotted, fitting, listed, literal
from bot.model.scene import Scene
from bot.scenes.conflict import story
from bot.scenes.conflict.state import ConflictPlay, side_name
from rules.conflict.deck import Deck
from rules.conflict.engine import Side
from rules.conflict.maneuver import Maneuver
from rules.conflict.track import favoured
from rules.rolling import signed

MARKS: Mapping[Side, str] = {"hero": "🔵", "foe": "🔶"}
TONES: Mapping[Side | None, Tone] = {"hero": Tone.HERO, "foe": Tone.FOE, None: Tone.NEUTRAL}
CONSEQUENCE = Button("Add consequence", "consequence")
RECAP_HINT = "/conflict recap tells the story."

_Scene = Scene[ConflictPlay]


def kind_name(deck: Deck) -> str:
    return "Conflict" if deck.kind == "standard" else literal(deck.kind[0].upper() + deck.kind[1:])


def who_leads(scene: _Scene) -> str:
    """Plain text."""
    conflict = scene.play.conflict
    if conflict.ahead is None:
        return "neither side is ahead"
    return f"{side_name(scene, conflict.ahead)} is ahead by {abs(conflict.lead)}"


def lead_text(value: int) -> str:
    return signed(value) if value else "0"


def lead_line(scene: _Scene, *leads: int) -> str:
    """Plain text. A sign never comes without whose way it is."""
    side = favoured(leads[-1])
    whose = f" ({side_name(scene, side)} ahead)" if side else ""
    return f"Lead {' → '.join(map(lead_text, leads))}{whose}"


def stakes(scene: _Scene) -> str:
    return f"Stakes: {literal(scene.title)}"


def starred(maneuver: Maneuver) -> str:
    return f"⭐ {maneuver.name}" if maneuver.finisher else maneuver.name


def course(scene: _Scene, hero_threshold: int, foe_threshold: int) -> lead.Course:
    lowest, highest = scene.play.conflict.track
    names = side_name(scene, "hero"), side_name(scene, "foe")
    return lead.Course(lowest, -foe_threshold, hero_threshold, highest, *names)


def track_picture(scene: _Scene) -> Picture:
    conflict = scene.play.conflict
    shown = course(scene, conflict.threshold("hero"), conflict.threshold("foe"))
    moving = conflict.ending in (None, "finisher") and not scene.closed
    drawing = (
        shown,
        conflict.lead,
        conflict.trail[-2:][0] if moving else conflict.lead,
        conflict.winner,
    )
    alt = (
        f"{side_name(scene, conflict.winner)} wins." if conflict.winner else f"{who_leads(scene)}."
    )
    name = hashlib.blake2s(repr(drawing).encode(), digest_size=8).hexdigest()
    return Picture(partial(lead.track, *drawing), alt, f"lead_{name}.png")


def ending(scene: _Scene) -> tuple[str, Tone]:
    conflict = scene.play.conflict
    if conflict.winner is None:
        return f"⏹️ {kind_name(conflict.deck)} ended", Tone.NEUTRAL
    return f"🏆 {literal(side_name(scene, conflict.winner))} wins", TONES[conflict.winner]


def cost_lines(scene: _Scene) -> list[str]:
    cost = story.cost(scene)
    return [f"**{cost[0]}**: {literal(cost[1])}"] if cost else []


def aftermath(scene: _Scene) -> Card:
    """A conflict that ended other than by a finisher."""
    conflict, (title, tone) = scene.play.conflict, ending(scene)
    lines = [literal(story.without_finisher(scene)), *cost_lines(scene), stakes(scene)]
    footer = dotted(f"Round {conflict.round}", RECAP_HINT)
    controls = [CONSEQUENCE] if conflict.ending else []
    return Card(title, lines, tone, footer, controls, track_picture(scene))


def chart(deck: Deck) -> Card:
    skills = (
        dotted(*(f"{literal(each)}: {listed(deck.skills_for(each), 100)}" for each in deck.types))
        if deck.type_skills
        else listed(deck.skills, 400)
    )
    lines = [literal(deck.description), f"Skills · {clip(skills, 500)}"]
    if deck.beats:
        rule = (f"**{literal(better)}** beats {literal(worse)}" for better, worse in deck.beats)
        lines += ["", clip(dotted(*rule), 400)]
        lines.append(f"The better type gets {signed(deck.chart_modifier)}.")
    if deck.closes_from:
        lines.append(f"From round {deck.closes_from}, both thresholds shrink by 1 each round.")
    footer = (
        f"The round's winner moves the lead by the margin ÷ {deck.divisor}, plus both sides' "
        f"swing. Effects apply whoever wins. A twist costs the loser {deck.twist_cost} next round. "
        "A finisher needs the lead past the other side's threshold, and ends it if it wins."
    )
    listing = fitting(2100, (_maneuvers(deck, longest) for longest in (50, 25, 12)))
    return Card(f"{kind_name(deck)} · maneuvers", [*lines, *listing], Tone.OPEN, footer)


def _maneuvers(deck: Deck, longest_name: int) -> list[str]:
    """Under their roles, or with none under their types."""
    by_type = sorted(deck.maneuvers, key=lambda each: deck.types.index(each.type))
    groups: dict[str, list[str]] = {
        heading: [] for heading in ((*deck.roles, "") if deck.roles else deck.types)
    }
    for each in by_type:
        name = literal(clip(starred(each), longest_name))
        kind = f" ({literal(each.type)})" if deck.roles else ""
        groups[each.role if deck.roles else each.type].append(f"- {name}{kind}: {each.effect}")
    return [
        line
        for heading, listing in groups.items()
        if listing
        for line in ("", f"**{literal(heading[:1].upper() + heading[1:]) or 'Either'}**", *listing)
    ]
