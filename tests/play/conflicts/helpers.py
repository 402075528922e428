"""What the tests of conflicts share."""

import re

from bot.model.people import Place

BRAWL = b"""
kind = "brawl"
roles = ["bouncer", "drunk"]
closes_from = 3
skills = { Force = ["Athletics"], Guard = ["Perception"], Guile = ["Stealth"] }
maneuvers = [
    { name = "Shove", type = "Force", swing = 1 },
    { name = "Wait", type = "Guard", swing = 1 },
    { name = "Duck", type = "Guile", swing = 1 },
    { name = "Collar", type = "Force", drift = 1, hinder = 3, role = "bouncer" },
    { name = "Flail", type = "Force", swing = 3, when = "behind", role = "drunk" },
    { name = "Floor", type = "Force", finisher = true, victory = "{winner} floors {loser}." },
]
"""


async def add_brawl(g):
    added = await g.slash(g.gm, "deck add", file=("brawl.toml", BRAWL))
    assert "Added" in added.title
    return added


async def confirmed(g, who, shown, label="Concede"):
    """Press a button that asks first, and then the one that says yes."""
    asked = await g.click(who, shown, label)
    assert asked.private
    return await g.click(who, asked, label)


def newest(g, label="Choose maneuver", where=None):
    """The lowest public message with this button."""
    return [shown for shown in g.messages(None, where) if label in shown.labels][-1]


def channel_text(g):
    return "\n".join(shown.text for shown in g.messages())


def chance(shown):
    """The hero's, which comes first."""
    return float(re.search(r"([\d.]+)% (to win|for the hero)", shown.text)[1])


def maneuver_labels(opened):
    return {each["value"]: each["label"] for each in opened.question("Maneuver")["options"]}


def narration_in(opened):
    return opened.question("Narration").get("value")


def place_of(g, channel):
    return Place(g.guild.id, channel.id, channel.id)
