"""Autocomplete for dice. What is typed comes first, so that Enter never swaps it for another."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice

from discord.app_commands import Namespace

from bot.call import Call
from bot.cards.words import dotted
from bot.commands import suggestions
from bot.model import codec
from bot.model.actor import Actor
from bot.model.characters.character import Character
from bot.rolls.state import DiceRoll, LoneRoll
from bot.scenes.engine import actors
from bot.store import history
from bot.transport.slash import Choices
from rules import names
from rules.d20.sheet import Attack
from rules.refusal import Refusal

_LONGEST_VALUE = 100


def attacks(held: Character | None) -> dict[str, Attack]:
    """By folded name."""
    listed = held.d20.attacks if held and held.system == "d20" else ()
    return {names.fold(attack.name): attack for attack in listed}


async def to_roll(call: Call, typed: str, options: Namespace) -> Choices:
    table, held, armed = await call.store.table(call.place), None, None
    with suppress(Refusal):
        held = actors.own(table, call.person, options.character).sheet_holder(table)
        armed = actors.own(table, call.person, options.character, system="d20").sheet_holder(table)
    saved = await call.store.macros(call.place.server, call.person.id)
    rollable = {key: each for key, each in attacks(armed).items() if key not in saved.folded}
    on_sheet = {a.name: dotted(a.name, a.dice) for a in names.suggest(typed, rollable, 12)}
    recent = [made.typed or made.notation for made in await _recent(call, held)]
    return await _offered(call, typed, options, on_sheet, recent)


async def to_save(call: Call, typed: str, options: Namespace) -> Choices:
    """A macro holds nothing from a sheet."""
    held = (await call.store.table(call.place)).active(call.person.id)
    recent = [made.notation for made in await _recent(call, held) if not made.typed]
    return await _offered(call, typed, options, {}, recent)


async def _offered(
    call: Call, typed: str, options: Namespace, on_sheet: Mapping[str, str], recent: list[str]
) -> Choices:
    if len(typed) > _LONGEST_VALUE:  # it could not come first
        return []
    offered = {typed: typed, **on_sheet} if typed else {**on_sheet}
    macros = islice(await suggestions.macros(call, typed, options), 16 - len(on_sheet))
    offered |= {str(value): name for name, value in macros}
    for dice in recent:
        if names.fold(typed) in names.fold(dice):
            offered.setdefault(dice, f"↻ {dice}")
    return [(name, value) for value, name in offered.items()]


async def _recent(call: Call, held: Character | None) -> list[DiceRoll]:
    """Only the caller's own: others may have rolled in secret as the same character."""
    roller = Actor.of(held or call.person).key
    stored = await history.recent_dice(call.store.database, call.place, roller)
    lones = (codec.load(LoneRoll, data) for data in list(dict.fromkeys(stored))[:8])
    rolls = (lone.roll for lone in lones if lone.by == call.person.id)
    return [made for made in rolls if isinstance(made, DiceRoll)]
