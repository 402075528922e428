"""Autocomplete. None of it shows a player an NPC's sheet, or an NPC that they have not met."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from discord.app_commands import Namespace

from bot.call import Call
from bot.cards.words import dotted, number
from bot.help import cards as help_pages
from bot.model.actor import Actor
from bot.model.characters.character import EVERYONE, XIA_NAMES, Character, System
from bot.model.table import Table
from bot.scenes.conflict import decks
from bot.scenes.engine import saving
from bot.scenes.engine.kinds import KINDS
from bot.store import scenes
from bot.transport.slash import Choices, Suggest
from rules import names
from rules.d20.check import DC_NAMES
from rules.d20.sheet import standard_skills
from rules.rolling import add_up, signed
from rules.xia import guide
from rules.xia.sheet import SYMBOLS, TRIGRAMS, YANG, Trigram

_UP_TO_LAST_ITEM = re.compile(r"(.*[,;]\s*)?(.*)", re.DOTALL)


def _matching(typed: str, known: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [(name, name) for name in dict.fromkeys(map(str, names.suggest(typed, known)))]


def in_a_list(suggest: Suggest) -> Suggest:
    """Complete the last of several items."""

    async def last_item(call: Call, typed: str, options: Namespace) -> Choices:
        before, last = _UP_TO_LAST_ITEM.findall(typed)[0]
        before = before and before.rstrip() + " "
        taken = {names.fold(item) for item in re.split("[,;]", before)}
        found = (str(value) for _, value in await suggest(call, last, options))
        return [(before + item,) * 2 for item in found if names.fold(item) not in taken]

    return last_item


async def characters(call: Call, typed: str, _options: Namespace) -> Choices:
    return _matching(typed, (await call.store.table(call.place)).visible(call.person))


async def opponents(call: Call, typed: str, _options: Namespace) -> Choices:
    """Also the NPCs that have appeared here."""
    return _matching(typed, (await call.store.table(call.place)).nameable(call.person, call.place))


async def own_characters(call: Call, typed: str, options: Namespace) -> Choices:
    table = await call.store.table(call.place)
    if table.is_gm(call.person) or table.managed_by(call.person):
        return await characters(call, typed, options)
    return _matching(typed, table.roster.owned_by(call.person.id))


async def characters_or_all(call: Call, typed: str, options: Namespace) -> Choices:
    return [*_matching(typed, {EVERYONE: EVERYONE}), *await characters(call, typed, options)]


def _sheet_holder(
    call: Call, table: Table, typed: object, system: System | None = None
) -> Character | None:
    """The character that an option names or, if it is empty, the caller's own."""
    if not typed:
        return table.active(call.person.id, system)
    return names.find(str(typed), table.visible(call.person))


def skills_of(option: str = "character") -> Suggest:
    """The skills of the character named in another option, with what each would roll at."""

    async def skills(call: Call, typed: str, options: Namespace) -> Choices:
        table = await call.store.table(call.place)
        held = _sheet_holder(call, table, getattr(options, option), "d20")
        if held is None or held.system != "d20":
            return _matching(typed, standard_skills())
        actor = Actor.of(held)
        return [
            (f"{name} {signed(add_up(actor.d20_parts(table, name)))}", name)
            for name, _ in _matching(typed, held.d20.rollable)
        ]

    return skills


async def party_skills(call: Call, typed: str, _options: Namespace) -> Choices:
    table = await call.store.table(call.place)
    known = dict(standard_skills())
    for character in table.party("d20", most=6):
        known |= character.d20.rollable
    return _matching(typed, known)


async def affected(call: Call, typed: str, options: Namespace) -> Choices:
    """What a condition can bear on."""
    held = _sheet_holder(call, await call.store.table(call.place), options.name)
    if held and held.system == "xia":
        return _matching(typed, XIA_NAMES)
    return await skills_of("name")(call, typed, options)


async def conditions(call: Call, typed: str, options: Namespace) -> Choices:
    held = _sheet_holder(call, await call.store.table(call.place), options.name)
    return _matching(typed, names.index(each.name for each in held.conditions) if held else {})


def knacks(which: str) -> Suggest:
    """Specialties or secrets: the roller's own, or for a request the party's."""

    async def suggest(call: Call, typed: str, options: Namespace) -> Choices:
        table = await call.store.table(call.place)
        held = _sheet_holder(call, table, options.character, "xia")
        holders = [held] if held and held.system == "xia" else table.party("xia", most=25)
        return _matching(
            typed, names.index(n for each in holders for n in getattr(each.xia, which))
        )

    return suggest


async def trigrams(_call: Call, typed: str, _options: Namespace) -> Choices:
    def told(name: Trigram) -> str:
        polarity = "Yang, to act" if name in YANG else "Yin, to resist"
        return dotted(f"{SYMBOLS[name]} {name.title()}", polarity, guide.GUIDE[name].sphere)

    unmatched = f"No trigram fits “{typed[:40]}”. Try another verb, or clear this to see all eight"
    found = guide.suggest(typed) if typed else TRIGRAMS
    return [(told(name), name) for name in found] or [(unmatched, typed)]


def _numbers(typed: str, usual: Iterable[int], told: Callable[[int], str]) -> Choices:
    """The number typed, if it is one, or else the usual ones whose words fit."""
    if re.fullmatch(r"[-+]?[0-9]{1,3}", typed):
        return [(told(int(typed)), int(typed))]
    return [(told(each), each) for each in usual if typed.strip("-+").lower() in told(each)]


async def difficulties(_call: Call, typed: str, _options: Namespace) -> Choices:
    return _numbers(typed, range(0, -8, -1), lambda n: f"{number(-abs(n))} · {guide.band(n)}")


async def dcs(_call: Call, typed: str, _options: Namespace) -> Choices:
    return _numbers(typed, DC_NAMES, lambda dc: dotted(number(dc), DC_NAMES.get(dc)))


async def kinds(call: Call, typed: str, _options: Namespace) -> Choices:
    return _matching(typed, decks.kinds(await call.store.table(call.place)))


async def own_kinds(call: Call, typed: str, _options: Namespace) -> Choices:
    return _matching(typed, names.index((await call.store.table(call.place)).settings.decks))


async def macros(call: Call, typed: str, _options: Namespace) -> Choices:
    saved = await call.store.macros(call.place.server, call.person.id)
    return [(dotted(name, saved.dice[name]), name) for name in names.suggest(typed, saved.names)]


async def scene_titles(call: Call) -> dict[int, str]:
    """This channel's latest and open scenes, the last changed first."""
    database, here = call.store.database, call.place.channel
    async with call.store.open(call.place) as work:
        ids = [*await scenes.recent(database, work.table, here, 12)]
        ids += (await scenes.open_ids(database, work.table, here))[::-1][:25]
        found = [(await saving.load(work, id_))[0] for id_ in dict.fromkeys(ids)]
    return {each.id: dotted(KINDS[each.kind].noun.capitalize(), each.title) for each in found}


async def recent_scenes(call: Call, typed: str, _options: Namespace) -> Choices:
    titles = (await scene_titles(call)).items()
    return [(title, str(id_)) for id_, title in titles if names.fold(typed) in names.fold(title)]


async def topics(_call: Call, typed: str, _options: Namespace) -> Choices:
    titles = help_pages.topics()
    return [(titles[key], key) for key in (help_pages.matching(typed) if typed else titles)]


cast = in_a_list(characters_or_all)
skill_list = in_a_list(party_skills)
