"""The servers, tables and sheets that are played with."""

import random
from dataclasses import dataclass
from itertools import product

from tests.wire import Channel, Guild, User

TABLES_IN_A_SERVER = 16
PARTY = "Mei", "Tam", "Ada", "Bo"
FOE, XIA_HERO = "Orlo", "Lin"
XIA_SHEET = (
    "Physical 3, Social 1, Mental 2, Heaven 4, Fire 2, Wind 3, Thunder 1, Earth 4, Water 3, "
    "Mist 2, Mountain 1; Specialties: Calligraphy; Secrets: Lightfoot Technique"
)
_USUAL = (
    "Stealth, Perception, Athletics, Acrobatics, Bluff, Climb, Diplomacy, Disguise, Heal, "
    "Intimidate, Jump, Ride, Search, Sense Motive, Sleight of Hand, Survival, Swim, Tumble, "
    "Appraise, Balance"
)
_SYLLABLES = "ka", "lo", "mi", "ru", "se", "ta", "vo", "ne", "pi", "zu"
WORDS = ["".join(parts).title() for parts in product(_SYLLABLES, repeat=3)]
FULL_SHEET, LARGEST_SHEET = 20, 100


def sheet(skills: int, seed: object) -> str:
    roll = random.Random(str(seed)).randint
    stats = [f"{stat} {roll(8, 18)}" for stat in ("STR", "DEX", "CON", "INT", "WIS", "CHA")]
    names = [*_USUAL.split(", "), *(f"Knowledge ({word})" for word in WORDS[:skills])][:skills]
    listed = [f"{name} {roll(1, 9)} ranks +{roll(1, 2)} misc" for name in names]
    return ", ".join([*stats, "Defense 14", *listed])


@dataclass(eq=False)
class Table:
    """The GM plays the foe. Each player has one of the party, and `monk` the Xia character."""

    channel: Channel
    gm: User
    players: list[User]
    monk: User

    @property
    def guild(self) -> Guild:
        assert self.channel.guild
        return self.channel.guild


def server(tables: int) -> list[Table]:
    """The GM owns it, and so has every permission."""
    gm, monk, *players = (User(name) for name in ("gm", XIA_HERO, *PARTY))
    guild = Guild("server", gm, members={user: [] for user in (gm, monk, *players)})
    guild.channels = [Channel(f"table-{number}", guild) for number in range(tables)]
    return [Table(channel, gm, players, monk) for channel in guild.channels]


def servers(tables: int) -> list[Table]:
    count = -(-tables // TABLES_IN_A_SERVER)
    return [table for _ in range(count) for table in server(TABLES_IN_A_SERVER)][:tables]


@dataclass(frozen=True)
class Size:
    tables: int
    # The rest describe the one table that is toured.
    characters: int
    skills: int
    rounds: int
    rolls: int
    macros: int


@dataclass(frozen=True)
class World:
    size: Size
    tables: list[Table]
    toured: Table

    @property
    def guilds(self) -> list[Guild]:
        return list(dict.fromkeys(table.guild for table in (*self.tables, self.toured)))
