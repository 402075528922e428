"""What /conflict and /odds do for Xia characters."""

from functools import partial
from typing import Annotated

from bot.call import Answer, Call
from bot.cards import xia as cards
from bot.model.actor import Actor
from bot.model.characters.character import EVERYONE
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.engine import pipeline
from bot.scenes.engine.kind import Move
from bot.scenes.xia_conflict import gm, sides
from bot.scenes.xia_conflict.moves import KIND
from bot.scenes.xia_conflict.state import XiaPlay
from bot.store import scenes
from bot.transport.slash import number, slash
from rules import names
from rules.refusal import Refusal
from rules.rolling import Part
from rules.xia.attack import MAX_MOTION, Blow, Effort
from rules.xia.fighter import Side
from rules.xia.sheet import TRAITS, Trait

_KINDS: dict[str, Trait] = {trait: trait for trait in TRAITS}
NO_PICKS = (
    "A Xia conflict has no maneuvers to pick. A GM can press the board's buttons for whoever is "
    "awaited, or hand a side to the bot with /conflict set autopilot:True."
)


async def applies(call: Call, kind: str, hero: str, foe: str) -> bool:
    """The sides' sheets decide the system. A kind that is Xia's comes here to be told why not."""
    table, key = await call.store.table(call.place), names.fold(kind)
    if key in _KINDS and key not in names.index(table.settings.decks):
        return True
    systems = _systems(call, table, hero) | _systems(call, table, foe)
    if systems:
        return "xia" in systems
    return bool(table.party("xia", 1)) and not table.party("d20", 1)


def _systems(call: Call, table: Table, typed: str) -> set[str]:
    """Of those who are named, since `everyone` means the party of either system."""
    if names.fold(typed).removeprefix("@") == EVERYONE:
        return set()
    try:
        cast = sides.named(table, call.person, typed, None)
    except Refusal:  # whichever system takes it up will say why
        return set()
    return {held.system for actor in cast if (held := actor.sheet_holder(table))}


async def start(
    call: Call,
    kind: str,
    stakes: str,
    hero: str,
    foe: str,
    hero_modifier: int | None = None,
    foe_modifier: int | None = None,
    autopilot: bool = False,
) -> Answer:
    def begin(table: Table) -> Scene[XiaPlay]:
        cast: dict[Side, list[Actor]] = {
            "hero": sides.read(table, call.person, hero, hero_modifier),
            "foe": sides.read(table, call.person, foe, foe_modifier),
        }
        trait = names.find(kind, _KINDS)
        if trait is None:
            raise Refusal(
                "These are Xia characters, whose conflicts use no deck. "
                "Give a kind of physical, social or mental."
            )
        return sides.begin(table, call.person, trait, stakes, cast, autopilot=autopilot)

    return await pipeline.start(call, KIND, begin, sides.opening)


async def is_open(call: Call) -> bool:
    table = await call.store.table(call.place)
    return bool(await scenes.open_ids(call.store.database, table, call.place.channel, [KIND.name]))


async def add(call: Call, typed: str, side: Side | None, modifier: int | None = None) -> Answer:
    move = Move[XiaPlay](lambda action: sides.add(action, typed, side, modifier), "bring people in")
    return await pipeline.command(call, KIND, move)


async def remove(call: Call, typed: str) -> Answer:
    move = Move[XiaPlay](lambda action: sides.remove(action, typed), "take people out")
    return await pipeline.command(call, KIND, move)


async def end(call: Call) -> Answer:
    return await pipeline.command(call, KIND, Move(gm.stop, "end it"))


async def steer(call: Call, autopilot: bool | None, side: Side, *d20_options: object) -> Answer:
    if autopilot is None or any(each is not None for each in d20_options):
        raise Refusal(
            "A Xia conflict has no lead, thresholds or temper. Give autopilot to hand a side to "
            "the bot or take it back. To change Resilience or chi, press GM view, then Set pools."
        )
    apply = partial(gm.hand_over if autopilot else gm.take_back, side=side)
    return await pipeline.command(call, KIND, Move(apply, "change who plays a side"))


_Number = Annotated[int, number("", 0, MAX_MOTION)]


@slash(
    "attack",
    "The damage of a Xia attack, and its chance to defeat",
    motion="The attacker's trait, plus Wind if channelled",
    accuracy="Their trait, plus Heaven if channelled",
    power="Their trait, plus Fire if channelled",
    evasion="The defender's trait, plus Mist if channelled",
    interference="Their trait, plus Earth if channelled",
    absorption="Their trait, plus Water if channelled",
)
async def attack_odds(
    _call: Call,
    motion: _Number,
    accuracy: _Number,
    power: _Number,
    evasion: _Number = 0,
    interference: _Number = 0,
    absorption: _Number = 0,
    resilience: Annotated[int, number("What the defender has left", 1, 9999)] | None = None,
) -> Answer:
    def effort(*values: int) -> Effort:
        return Effort(tuple((Part(value),) for value in values))

    blow = Blow.of(effort(motion, accuracy, power), effort(evasion, interference, absorption))
    return Answer.private(cards.attack_odds(blow, resilience))
