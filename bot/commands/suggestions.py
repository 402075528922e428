"""Autocomplete. None of it shows a player an NPC or its sheet."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from discord.app_commands import Namespace

from bot.call import Call
from bot.cards import help as help_pages
from bot.cards.words import dotted, number
from bot.model import codec
from bot.model.character import EVERYONE, Character
from bot.model.solo import DiceRoll, Solo
from bot.model.table import Table
from bot.scenes import decks, keeping
from bot.scenes.kinds import KINDS
from bot.store import history, scenes
from bot.transport.slash import Choices, Suggest
from rules import names
from rules.d20.check import DC_NAMES
from rules.d20.sheet import standard_skills
from rules.rolling import signed
from rules.xia import guide
from rules.xia.sheet import SYMBOLS, TRAITS, TRIGRAMS, YANG

_UP_TO_LAST_ITEM = re.compile(r"(.*[,;]\s*)?(.*)", re.DOTALL)


def _matching(typed: str, known: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [(name, name) for name in dict.fromkeys(map(str, names.suggest(typed, known)))]


def _in_a_list(suggest: Suggest) -> Suggest:
    """Complete the last of several items."""

    async def last_item(call: Call, typed: str, options: Namespace) -> Choices:
        before, last = (_UP_TO_LAST_ITEM.findall(typed) or [("", "")])[0]
        before = before and before.rstrip() + " "
        taken = {names.fold(item) for item in re.split("[,;]", before)}
        found = (str(value) for _, value in await suggest(call, last, options))
        return [(before + item,) * 2 for item in found if names.fold(item) not in taken]

    return last_item


async def characters(call: Call, typed: str, _options: Namespace) -> Choices:
    return _matching(typed, (await call.store.table(call.place)).visible(call.person))


async def own_characters(call: Call, typed: str, options: Namespace) -> Choices:
    table = await call.store.table(call.place)
    if table.is_gm(call.person) or call.person.manager:
        return await characters(call, typed, options)
    return _matching(typed, table.roster.owned_by(call.person.id))


async def characters_or_all(call: Call, typed: str, options: Namespace) -> Choices:
    return [*_matching(typed, {EVERYONE: EVERYONE}), *await characters(call, typed, options)]


def _sheet_holder(call: Call, table: Table, typed: object) -> Character | None:
    """The character that an option names or, if it is empty, the caller's own."""
    if not typed:
        return table.active(call.person.id)
    return names.find(str(typed), table.visible(call.person))


def skills_of(option: str = "character") -> Suggest:
    """The skills of the character named in another option, with what each would roll at."""

    async def skills(call: Call, typed: str, options: Namespace) -> Choices:
        held = _sheet_holder(call, await call.store.table(call.place), getattr(options, option))
        if held is None or held.system != "d20":
            return _matching(typed, standard_skills())
        sheet = held.d20
        return [
            (f"{name} {signed(sheet.modifier(name))}", name)
            for name, _ in _matching(typed, sheet.rollable)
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
        return _matching(typed, {name: name.title() for name in (*TRAITS, *TRIGRAMS)})
    return await skills_of("name")(call, typed, options)


async def conditions(call: Call, typed: str, options: Namespace) -> Choices:
    held = _sheet_holder(call, await call.store.table(call.place), options.name)
    return _matching(typed, names.index(each.name for each in held.conditions) if held else {})


def knacks(which: str) -> Suggest:
    """Specialties or secrets: the roller's own, or for a request the party's."""

    async def suggest(call: Call, typed: str, options: Namespace) -> Choices:
        table = await call.store.table(call.place)
        held = _sheet_holder(call, table, options.character)
        holders = [held] if held and held.system == "xia" else table.party("xia", most=25)
        return _matching(
            typed, names.index(n for each in holders for n in getattr(each.xia, which))
        )

    return suggest


async def trigrams(_call: Call, typed: str, _options: Namespace) -> Choices:
    def told(name: Any) -> str:
        polarity = "Yang, to act" if name in YANG else "Yin, to resist"
        return dotted(f"{SYMBOLS[name]} {name.title()}", polarity, guide.GUIDE[name].sphere)

    return [(told(name), name) for name in guide.suggest(typed) or TRIGRAMS]


def _numbers(typed: str, usual: Iterable[int], told: Any) -> Choices:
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


async def dice(call: Call, typed: str, options: Namespace) -> Choices:
    """What is typed comes first, so that Enter never swaps it for something else."""
    active = (await call.store.table(call.place)).active(call.person.id)
    stored = await history.recent_dice(
        call.store.database, call.place, active.id if active else call.person.id
    )
    rolls = (codec.load(Solo, data).roll for data in list(dict.fromkeys(stored))[:8])
    recent = [made.notation for made in rolls if isinstance(made, DiceRoll)]
    found = [(f"↻ {each}", each) for each in recent if names.fold(typed) in names.fold(each)]
    offered = [
        *[(typed, typed)] * bool(typed),
        *list(await macros(call, typed, options))[:16],
        *found,
    ]
    return {value: (name, value) for name, value in offered}.values() if len(typed) <= 100 else []


async def recent_scenes(call: Call, typed: str, _options: Namespace) -> Choices:
    found = []
    async with call.store.open(call.place) as work:
        for id_ in await scenes.recent_ids(call.store.database, work.table, call.place.channel, 8):
            scene, _ = await keeping.load(work, id_)
            found.append((dotted(KINDS[scene.kind].noun.capitalize(), scene.title), str(id_)))
    return [(name, id_) for name, id_ in found if names.fold(typed) in names.fold(name)]


async def topics(_call: Call, typed: str, _options: Namespace) -> Choices:
    pages = help_pages.topics().items()
    return [(title, key) for key, title in pages if names.fold(typed) in names.fold(key + title)]


cast = _in_a_list(characters_or_all)
skill_list = _in_a_list(party_skills)
