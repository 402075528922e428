"""The card of /odds conflict."""

from bot.cards.card import Card, Picture, Tone
from bot.cards.pictures import chart
from bot.cards.words import percent
from bot.scenes.conflict.cards import MARKS, kind_name
from rules.conflict import odds
from rules.conflict.engine import Conflict
from rules.rolling import signed


def card(state: Conflict, hero: int, foe: int) -> Card:
    outlook = odds.outlook(state, hero, foe)
    lines = [
        f"{MARKS['hero']} Hero {signed(hero)} · threshold +{state.hero_threshold} · "
        f"**{percent(outlook.hero_wins)}**",
        f"{MARKS['foe']} Foe {signed(foe)} · threshold −{state.foe_threshold} · "
        f"**{percent(1 - outlook.hero_wins)}**",
        f"{kind_name(state.deck)} · {outlook.mean_rounds:.1f} rounds on average",
    ]
    png = chart.bars(odds.by_lead(state, hero, foe), highlight={0})
    footer = f"The chart is the hero's chance from each lead. {odds.ASSUMPTION}"
    title = f"🎯 {percent(outlook.hero_wins)} for the hero"
    return Card(
        title, lines, Tone.OPEN, footer, picture=Picture.of(png, "The hero's chance by lead.")
    )
