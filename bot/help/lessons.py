"""The practice games: who is in each, and what is said beside each of its moves."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.cards.card import Button

ROUTE = "try"


class Lesson(NamedTuple):
    label: str
    name: str  # of the character that the learner plays
    sheet: str
    tips: tuple[str, ...]  # one for each card, and the last from then on
    command: str = ""  # that starts its scene, if it has one
    options: Mapping[str, Any] = {}


_MEI = "DEX 16, Defense 14, Stealth 5 ranks, Acrobatics +7, Athletics +6, Endurance +5, Bluff +4"
LESSONS = {
    "check": Lesson(
        "Try a check",
        "Mei",
        _MEI,
        (
            "Mei sneaks past a guard: a d20 plus her Stealth must reach 15. Press **Roll again**.",
            "A natural 20 is a threat, and a 1 is an error. A button can make either critical.",
            "At your own table, that is `/check skill:Stealth dc:15`. Now try a chase.",
        ),
    ),
    "chase": Lesson(
        "Try a chase",
        "Mei",
        _MEI,
        (
            "You are Mei, on the run. Press **Choose maneuver**: your foe picks in secret too.",
            "Whoever rolls higher pulls the lead their way. Force, Guard and Guile each beat one "
            "other, and the board hints at which the watchman favours.",
            "Pull the lead past the line at your end, and you can try to finish it.",
        ),
        "conflict start",
        {
            "kind": "chase",
            "stakes": "Mei gets away over the rooftops",
            "hero": "Mei",
            "hero_role": "quarry",
            "foe": "Watchman",
            "foe_modifier": 4,
            "foe_threshold": 4,
            "temper": "bold",
        },
    ),
    "xia": Lesson(
        "Try a Xia fight",
        "Lin",
        "Physical 3, Social 1, Mental 2, Heaven 4, Fire 2, Wind 3, Thunder 1, Earth 4, Water 3, "
        "Mist 2, Mountain 1, Yang Chi 19",  # so that it lasts the fight
        (
            "You are Lin, and two thugs have overturned your tea. Press **Attack**, and tick "
            "some trigrams.",
            "Each trigram that you channel costs 1 chi: Wind adds dice, Heaven makes them hit, and "
            "Fire makes each hit hurt.",
            "These thugs attack too weakly to be worth your chi. Against a stronger foe you are "
            "asked to defend: Mist takes away dice, Earth hits, and Water damage.",
            "Bring each thug's Resilience to 0 to win.",
        ),
        "conflict start",
        {
            "kind": "physical",
            "stakes": "Peace in the teahouse",
            "hero": "Lin",
            "foe": "Mook x2",
            "autopilot": True,
        },
    ),
}
# The rest are for a GM, or for later.
CONTROLS = (
    "Roll again",
    "Activate",
    "Choose",
    "Chart",
    "Attack",
    "Defend",
    "Spend",
    "Correct",
    "Try",
)
FINISH = "Your ⭐ finishers are in the form now. Win a round with one to win the chase."
OVER = "That was practice, and nothing of it is kept. `/help` shows how to play at your own table."


def buttons() -> list[Button]:
    return [Button(lesson.label, f"{ROUTE}:{key}", "primary") for key, lesson in LESSONS.items()]
