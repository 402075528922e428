"""/character condition."""

from dataclasses import replace
from typing import Annotated

from discord.app_commands import Namespace

from bot.call import Answer, Call
from bot.cards import conditions as cards
from bot.cards.card import Card
from bot.cards.words import dotted, literal
from bot.commands import options as o
from bot.commands import suggestions
from bot.commands.character.group import Own, group
from bot.model.characters.character import Character
from bot.model.characters.conditions import Condition, read_lasts
from bot.scenes.engine import catching_up, changes
from bot.transport.slash import Choices, slash, text
from rules import names
from rules.names import MAX_NAME
from rules.refusal import Refusal

_USUAL = "1 round", "2 rounds", "3 rounds", "scene", "game session", "until cleared"


async def _durations(_call: Call, typed: str, _options: Namespace) -> Choices:
    if typed.isdecimal() and typed != "1":
        return [(f"{typed} rounds",) * 2]
    return [(each, each) for each in names.suggest(typed, names.index(_USUAL))]


@slash(
    "condition",
    "Set or clear a modifier or a tag",
    group,
    modifier="Such as -2, or 0 for a plain tag; leave it out to clear the condition",
)
async def set_condition(
    call: Call,
    condition: Annotated[str, text("Such as Wounded", MAX_NAME, suggestions.conditions)],
    modifier: o.Modifier | None = None,
    name: Own | None = None,
    skill: Annotated[str, text("Only this skill or stat", MAX_NAME, suggestions.affected)]
    | None = None,
    lasts: Annotated[str, text("Such as 3 rounds, scene or session", MAX_NAME, _durations)]
    | None = None,
) -> Answer:
    async with call.store.open(call.place) as work:
        before, character = work.table, work.table.directed(call.person, name)
        if modifier is None and not lasts:
            held = character.condition_named(condition)
            work.table = before.put(character.without_condition(held))
            state, effect, duration = f"is no longer {held}", "", ""
        else:
            held = _wanted(character, condition, modifier, skill, lasts)
            work.table = before.put(character.with_condition(held))
            state, effect, duration = f"is {held}", cards.effect(held), cards.duration(held)
        # Players learn an NPC's conditions only once they have met it, and never the numbers.
        public = before.has_appeared(character, call.place)
        changes.record(call, work, before, f"{character} {state}", hidden=not public)
    said = f"**{literal(character.name)}** {literal(state)}"
    whole = Card(message=dotted(said, effect, duration) + ".")
    if not public and (modifier is not None or lasts):
        whole.message += "\n-# Players will see its name on a turn order, and when it ends."
    posts = [changes.notice(call, whole, character.npc and bool(effect or not public))]
    if posts[0].private and public:
        posts.append(changes.notice(call, Card(message=dotted(said, duration) + ".")))
    return catching_up.after(call, before, Answer(posts))


def _wanted(
    character: Character, typed: str, modifier: int | None, skill: str | None, lasts: str | None
) -> Condition:
    """With only `lasts`, one that is already held keeps its modifier."""
    if skill and not modifier:
        raise Refusal("A condition on one skill needs a modifier, such as -2.")
    wanted = Condition(
        names.tidy(typed, "condition"),
        modifier or 0,
        character.affectable(skill) if skill else None,
    )
    if modifier is None:
        held = {names.fold(each.name): each for each in character.conditions}
        wanted = held.get(names.fold(typed), wanted)
    return replace(wanted, lasts=read_lasts(lasts) if lasts else None)
