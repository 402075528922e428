"""The one way that a scene changes: lock, load, check who may, apply, draw, commit.

The cards are drawn before the commit and sent after it, so a move that cannot be shown is not made.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.call import Answer, Call
from bot.cards.card import Card, Form
from bot.model.scene import LastMove, P, Scene
from bot.model.secrecy import Secrecy
from bot.model.table import Table
from bot.scenes.engine import answers, saving, views
from bot.scenes.engine.action import Action, Ask
from bot.scenes.engine.kind import Kind, Move
from bot.scenes.engine.kinds import KINDS, like
from bot.store import history, scenes
from bot.store.store import Work
from rules.refusal import Refusal


def close(action: Action[P]) -> Scene[P]:
    action.told = "closing it"
    return replace(action.scene, closed=True)


def _reveal(action: Action[P]) -> Scene[P]:
    action.scene.secrecy.require_revealable()
    if not views.sees_all(action.scene, action.table, action.call.person):
        raise Refusal("Only someone who can peek at all of this can reveal it.")
    return replace(action.scene, secrecy=Secrecy())


_COMMON: dict[str, Move[Any]] = {
    "close": Move(close, runner_only="close it", in_phase=False),
    "reveal": Move(_reveal, in_phase=False, after_end=True),
}


async def start(
    call: Call,
    kind: Kind[P],
    begin: Callable[[Table], Scene[P]],
    opening: Callable[[Action[P]], Scene[P]] = lambda action: action.scene,
) -> Answer:
    async with call.store.open(call.place) as work:
        if kind.hosted:
            work.table.require_gm(call.person, f"start a {kind.noun}", if_any=True)
        scene = replace(
            begin(work.table), id=call.id, table=work.table.id, channel=call.place.channel
        )
        action = _action(call, work, scene)
        action.told = "the start"
        await _write(work, action, None, opening(action), 0)
        return answers.to_start(action)


async def command(call: Call, kind: Kind[P], move: Move[P]) -> Answer:
    """A move typed as a command, on the channel's one open scene of that kind."""
    async with call.store.open(call.place) as work:
        ids = await scenes.open_ids(call.store.database, work.table, call.place.channel, kind.name)
        if not ids:
            raise Refusal(f"No {kind.noun} is open here. A GM starts one with /{kind.name} start.")
        scene, board = await saving.load(work, ids[-1], call.person)
        return await _move(work, _action(call, work, scene), move, board)


async def press(call: Call, address: str) -> Answer:
    """A button, menu or form of any scene."""
    id_, undos, phase, control = address.split(":", 3)
    name, *args = control.split(":")
    async with call.store.open(call.place) as work:
        scene, board = await saving.load(work, int(id_), call.person)
        if int(undos) != scene.undos:
            return answers.to_stale(call, board, "That is from before an undo.")
        if name == "peek":
            return Answer.private(views.peek(scene, work.table, call.person))
        move = KINDS[scene.kind].moves.get(name) or _COMMON.get(name)
        if move is None:
            raise Refusal("That button is no longer in use. /board has the new ones.")
        if why := _staleness(call, scene, board, move, phase):
            return answers.to_stale(call, board, why)
        action = _action(call, work, scene)
        action.args = args
        return await _move(work, action, move, board, control)


def _staleness(call: Call, scene: Scene[P], board: int, move: Move[P], phase: str) -> str | None:
    kind, source = KINDS[scene.kind], call.origin
    if move.in_phase and phase != kind.phase(scene) and (kind.is_open(scene) or move.after_end):
        return f"That {kind.noun} has moved on."
    # A form left open is honoured wherever it came from: someone typed it.
    pressed_in_public = source is not None and not source.private and not call.submitted
    if move.on_board and pressed_in_public and not answers.on_board(call, board):
        return "This card has been replaced."
    return None


def _action(call: Call, work: Work, scene: Scene[P]) -> Action[P]:
    kind = KINDS[scene.kind]
    gm = work.table.is_gm(call.person) or (kind.hosted and scene.starter == call.person.id)
    return Action(call, work.table, scene, kind.system, gm)


async def _move(
    work: Work, action: Action[P], move: Move[P], board: int, control: str = ""
) -> Answer:
    before, kind = action.scene, KINDS[action.scene.kind]
    if not kind.is_open(before) and not move.after_end:
        raise Refusal(f"That {kind.noun} is over. /history shows what was rolled.")
    if move.runner_only and not action.runs:
        raise Refusal(f"Only a GM, or whoever started this {kind.noun}, can {move.runner_only}.")
    if move.expires and await scenes.any_later(work.store.database, before, like(kind)):
        raise Refusal(f"That chance passed when the next {kind.noun} began.")
    try:
        outcome = move.apply(action)
    except Ask as ask:
        outcome = ask.form(control)
    if isinstance(outcome, Card):
        return Answer.private(outcome)
    if isinstance(outcome, Form):
        return answers.asking(action.call, before, outcome)
    await _write(work, action, before, outcome, board)
    return answers.to_move(action, board)


async def _write(
    work: Work, action: Action[P], before: Scene[P] | None, after: Scene[P], board: int
) -> None:
    """Queue all that the move changes, and bring `action` up to date with it."""
    call = action.call
    if action.spent:
        action.table = work.table = work.table.charge(action.user, action.spent)
    if before and before.secrecy and not after.secrecy:
        work.writes.append(history.reveal(after.id))  # no step: what was seen cannot be undone
    else:
        after = replace(after, step=_step(action, after))
    await saving.require_room(work, before, after)
    action.scene = saved = saving.save(work, after, board, call.id)
    if action.entries:
        entries = action.entries
        if saved.secrecy:
            entries = [entry._replace(hidden=True) for entry in entries]
        work.writes.append(
            history.add(call.place, saved.table, call.id, entries, saved.id, saved.revision)
        )


def _step(action: Action[P], scene: Scene[P]) -> LastMove:
    last = scene.step
    rolled = last.dice_rolled or any(entry.kind in ("check", "xia") for entry in action.entries)
    previous = last.previous if last.fleeting else scene.revision
    return LastMove(action.told, previous, action.user, action.spent, action.fleeting, rolled)
