"""Deleting a character: once its file has arrived, and with a way back."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.call import Answer, Call, Post, Retired
from bot.cards import characters as cards
from bot.cards.card import Card
from bot.cards.words import literal
from bot.commands.character.group import Own, group
from bot.model.characters.character import Character
from bot.model.scene import Scene
from bot.scenes.engine import answers, changes, saving
from bot.scenes.engine.kinds import KINDS
from bot.store.store import Work
from bot.transfer import exporting
from bot.transport.slash import slash
from rules import names
from rules.refusal import Refusal

_ROUTE = "delete"
_SCENES_IN_A_COMMIT = 20  # since every table waits for each


@slash(
    "delete",
    "Delete a character. You get a file that brings them back",
    group,
    name="The character",
)
async def delete(call: Call, name: Own) -> Answer:
    async with call.store.open(call.place) as work:
        character = work.table.editable(call.person, name)
        if names.fold(name) != names.fold(character.name):
            raise Refusal(f"To delete {character}, give the whole name.")
        if ending := told(call, await scenes_ending(work, character)):
            return Answer.private(cards.deleting(character, ending, f"{_ROUTE}:{character.id}"))
    return await _hand_over(call, character)


async def _confirm(call: Call, id_: str) -> Answer:
    table = await call.store.table(call.place)
    return await _hand_over(call, table.editable_by_id(call.person, int(id_)))


async def _hand_over(call: Call, character: Character) -> Answer:
    card = replace(
        cards.sheet(character),
        message=f"A copy of **{literal(character.name)}**. `/character import` reads this file.",
        files=[await exporting.characters_file(call, character.name, [character])],
        controls=(),
    )
    answer = Answer.page(call, card)
    answer.then = partial(_delete, call, character.id)
    return answer


async def _delete(call: Call, id_: int) -> Answer:
    async with call.store.open(call.place) as work:
        character = work.table.editable_by_id(call.person, id_)
        before, work.table = work.table, work.table.without([id_])
        undo = changes.record(call, work, before, f"deleted {character}", hidden=character.npc)
    deleted = Card(message=f"Deleted **{literal(character.name)}**.", controls=[undo])
    return Answer([Post(deleted, private=True)], then=partial(leave_scenes, call, character))


async def scenes_ending(work: Work, character: Character) -> list[Scene[Any]]:
    """Those that cannot go on without them, short of rolls that only they were asked for."""
    ending = await saving.would_end(work, [character.id])
    return [scene for scene in ending if KINDS[scene.kind].alone]


def told(call: Call, scenes: Sequence[Scene[Any]]) -> list[str]:
    """A scene in another channel may be one that the caller cannot see."""
    return [
        f"the {KINDS[scene.kind].noun} “{scene.title}”"
        if scene.channel == call.place.channel
        else "a scene in another channel or thread"
        for scene in scenes
    ]


async def leave_scenes(call: Call, character: Character) -> Answer:
    """Take someone who has gone out of the open scenes, and say so wherever that ends one."""
    left: list[Scene[Any]] = []
    while True:
        async with call.store.open(call.place) as work:
            batch = await saving.dismiss_departed(work, call.id, _SCENES_IN_A_COMMIT)
            left += batch
            if len(batch) < _SCENES_IN_A_COMMIT:
                return await _announce(call, work, character, left)


async def _announce(
    call: Call, work: Work, character: Character, left: Sequence[Scene[Any]]
) -> Answer:
    answer = await answers.departures(call, work, left)
    for scene in left:
        kind = KINDS[scene.kind]
        if kind.is_open(scene) or not kind.alone:
            continue
        words = (
            f"**{literal(character.name)}** has left the table, "
            f"so the {kind.noun} “{literal(scene.title)}” has ended."
        )
        if scene.channel == call.place.channel:
            answer.posts = [*answer.posts, Post(Card(message=words))]
        else:
            _, board = await saving.load(work, scene.id)
            answer.retire = [*answer.retire, Retired(scene.channel, board, words)]
    return answer


ROUTES = {_ROUTE: _confirm}
