"""Keeping a channel's boards true after a change to the table that no move of theirs made."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.call import Answer, Call
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.engine import pipeline, saving, views, waiting
from bot.scenes.engine.kind import Move
from bot.scenes.engine.kinds import KINDS
from bot.scenes.engine.posting import Posting


def after(call: Call, before: Table, answer: Answer) -> Answer:
    """Once the answer is out, post again each long scene that now looks different."""
    answer.then = answer.then or partial(_boards, call, before)
    return answer


async def press(call: Call, address: str) -> Answer:
    """A move can bear on other scenes, as a consequence of one conflict does on the next."""
    before = await call.store.table(call.place)
    answer = await pipeline.press(call, address)
    if (await call.store.table(call.place)).roster is not before.roster:
        answer.then = partial(_boards, call, before, int(address.partition(":")[0]))
    return answer


async def _boards(call: Call, before: Table, moved: int = 0) -> Answer:
    posting, stuck = Posting(call), []
    async with call.store.open(call.place) as work:
        table = work.table
        for stored in await saving.open_scenes(work, call.place.channel, long_only=True):
            if stored.id == moved:
                continue
            scene, old = await saving.load(work, stored.id)
            awaited = waiting.seats(scene, before)
            if _all_away(scene, awaited, table) and not _all_away(scene, awaited, before):
                stuck.append(scene)
                continue
            earlier = saving.without_departed(saving.up_to_date(stored, before), before)
            was, board = views.board(earlier, before), views.board(scene, table)
            if (was.title, was.lines, was.ping) != (board.title, board.lines, board.ping):
                called = waiting.users(earlier, before)
                board.ping = [user for user in board.ping if user not in called]
                posting.board(scene, posting.replacing(board, old))
    answer = posting.answer()
    answer.then = partial(_pass_over, call, stuck) if stuck else None
    return answer


async def _pass_over(call: Call, scenes: list[Scene[Any]]) -> Answer:
    # The next id files the move after the change that led to it, so /undo takes it back first.
    call, (scene, *others) = replace(call, id=call.id + 1, origin=None), scenes
    lapse = KINDS[scene.kind].lapse or (lambda action: action.scene)
    answer = await pipeline.unattended(call, scene.id, Move(lapse), overdue=False)
    answer.then = partial(_pass_over, call, others) if others else None
    return answer


def _all_away(scene: Scene[Any], seats: list[int], table: Table) -> bool:
    held = {seat: scene.cast[seat].sheet_holder(table) for seat in seats}
    passes_over = partial(KINDS[scene.kind].passes_over, scene)
    return bool(held) and all(
        each and each.away and passes_over(seat) for seat, each in held.items()
    )
