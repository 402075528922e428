"""Taking back a move: the earlier state is copied forward as a new revision."""

from dataclasses import replace
from typing import Any

from bot.call import Answer, Call
from bot.cards.card import Card
from bot.cards.words import literal
from bot.model.people import Person
from bot.model.scene import LastMove, Scene
from bot.model.table import Table
from bot.scenes.engine import saving, views
from bot.scenes.engine.kinds import KINDS
from bot.store import history, scenes
from bot.store.store import Work
from rules.refusal import Refusal

_REACH = 25  # the channel's latest scenes


async def undo(call: Call, id_: int | None) -> Answer:
    """With no id, of the scene last changed in this channel."""
    database = call.store.database
    async with call.store.open(call.place) as work:
        recent = await scenes.recent_ids(database, work.table, call.place.channel, _REACH)
        if not recent or (id_ and id_ not in recent):
            raise Refusal("There is no such scene here to undo. Lone rolls cannot be undone.")
        scene, board = await saving.load(work, id_ or recent[0])
        step, noun = scene.step, KINDS[scene.kind].noun
        if step.previous is None:
            raise Refusal(f"There is nothing left to undo in that {noun}.")
        _require_undoer(scene, work.table, call.person)
        work.writes.append(history.strike(scene.id, step.previous))
        if step.spent and step.by:
            work.table = work.table.charge(step.by, -step.spent)
        what = "the last move" if scene.secrecy.dice else step.name
        words = f"↩️ {literal(call.person.name)} undid {literal(what)}."
        if not step.previous:
            # Unlisted, so that no new card can be drawn of it and the next /undo goes further back.
            called_off = replace(scene, closed=True, step=LastMove(), undos=scene.undos + 1)
            saving.save(work, called_off, board, 0)
            return Answer.public(Card(message=f"{words} The {noun} is called off."))
        restored = await _restored(work, scene, step.previous)
        await saving.require_room(work, scene, restored)
        return _announce(call, work, saving.save(work, restored, board, call.id), words)


def _announce(call: Call, work: Work, scene: Scene[Any], words: str) -> Answer:
    board = views.board(scene, work.table)
    board.message = f"{words} {board.message}".strip()
    return Answer(views.afresh(call, scene, board))


def _require_undoer(scene: Scene[Any], table: Table, person: Person) -> None:
    if table.is_gm(person):
        return
    if scene.step.dice_rolled and table.gms:
        raise Refusal("Dice have been rolled, so only a GM can undo. Ask one to.")
    if person.id not in (scene.starter, scene.step.by):
        raise Refusal("Only whoever made that move, or runs the scene, can undo it.")


async def _restored(work: Work, scene: Scene[Any], revision: int) -> Scene[Any]:
    found = await scenes.load(work.store.database, KINDS, scene.id, revision)
    if found is None:
        raise Refusal("That move is no longer on record, so it cannot be undone.")
    earlier, kind = found[0], KINDS[scene.kind]
    restored = replace(
        earlier,
        play=kind.keep(kind.restore(earlier.play), scene),
        secrecy=scene.secrecy,
        undos=scene.undos + 1,
        revision=scene.revision,
    )
    return saving.without_departed(saving.up_to_date(restored, work.table), work.table)
