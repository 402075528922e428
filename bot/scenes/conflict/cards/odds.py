"""The card of /odds conflict."""

from collections.abc import Sequence

from bot.cards.card import Card, Picture, Tone
from bot.cards.pictures import chart
from bot.cards.words import dotted, literal, percent
from bot.scenes.conflict.cards import MARKS, kind_name
from rules.conflict import odds
from rules.conflict.engine import SIDES, Conflict
from rules.conflict.party import Member
from rules.rolling import signed


def card(conflict: Conflict, heroes: Sequence[int], foes: Sequence[int]) -> Card:
    """From the modifiers of each side's members."""
    parties = (
        [Member.plain(seat, conflict.deck, modifier) for seat, modifier in enumerate(modifiers)]
        for modifiers in (heroes, foes)
    )
    solution = odds.solve(odds.matchup(conflict, *parties))
    outlook = solution.outlook(conflict)
    chances = outlook.hero_wins, 1 - outlook.hero_wins
    lines = [
        dotted(
            f"{MARKS[side]} {side.title()} {', '.join(map(signed, modifiers))}",
            literal(conflict.role(side)),
            f"the {conflict.team(side)} rolls" if len(modifiers) > 1 else None,
            f"threshold {conflict.threshold(side)}",
            f"**{percent(chance)}**",
        )
        for side, modifiers, chance in zip(SIDES, (heroes, foes), chances, strict=True)
    ]
    lines.append(f"{kind_name(conflict.deck)} · {outlook.mean_rounds:.1f} rounds on average")
    png = chart.bars(
        solution.by_lead(conflict), highlight={0}, ends=("Hero ahead by", "Foe ahead by")
    )
    footer = f"The chart is the hero's chance from each lead. {odds.assumption(conflict)}"
    title = f"🎯 {percent(outlook.hero_wins)} for the hero"
    picture = Picture.of(png, "The hero's chance by lead.")
    return Card(title, lines, Tone.OPEN, footer, picture=picture)
