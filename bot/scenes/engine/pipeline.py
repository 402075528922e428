"""The one way that a scene changes: lock, load, check who may, apply, draw, commit.

The cards are drawn before the commit and sent after it, so a move that cannot be shown is not made.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.call import Answer, Call, Retired
from bot.cards.card import Card, Form
from bot.cards.checks import REVEALING
from bot.model.characters.character import Character
from bot.model.deadline import Deadline
from bot.model.scene import P, Scene
from bot.model.secrecy import Secrecy
from bot.model.table import Table
from bot.scenes.engine import answers, posting, saving, views, waiting, writing
from bot.scenes.engine.action import CONFIRMED, Action, Ask, Confirm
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
    action.confirm(*REVEALING)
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
        _require_system(kind, work.table)
        scene = replace(
            begin(work.table), id=call.id, table=work.table.id, channel=call.place.channel
        )
        seconds = work.table.settings.deadline or 0
        if call.start.deadline not in (None, seconds):  # or a player could force another's roll
            work.table.require_gm(call.person, "set a deadline", if_any=True)
            seconds = call.start.deadline or 0
        if seconds and kind.lapse and scene.secrecy.dice != "self" and not call.place.dm:
            scene = replace(scene, deadline=Deadline(seconds))
        action = _action(call, work, scene)
        action.told = "the start"
        opened = opening(action)
        if call.start.rehearsal:
            views.board(opened, action.table)
            return Answer()
        await writing.write(work, action, None, opened, 0)
        return answers.to_start(action)


def _require_system(kind: Kind[Any], table: Table) -> None:
    if kind.system == "d20" and {each.system for each in table.roster.by_id.values()} == {"xia"}:
        raise Refusal(
            f"That {kind.noun} is a d20 rule, and every character here is for Xia. For a task, use "
            "/ask xia or /xia. Against an opponent, use /conflict start with the kind physical, "
            "social or mental."
        )


async def command(call: Call, kind: Kind[P], move: Move[P]) -> Answer:
    """A move typed as a command, on the channel's one open scene of that kind."""
    async with call.store.open(call.place) as work:
        scene, board = await saving.load(work, await open_id(work, call, kind), call.person)
        return await _move(work, _action(call, work, scene), move, board)


async def open_id(work: Work, call: Call, kind: Kind[Any]) -> int:
    ids = await scenes.open_ids(call.store.database, work.table, call.place.channel, [kind.name])
    if not ids:
        name = kind.command or kind.name
        raise Refusal(f"No {kind.noun} is open here. A GM starts one with /{name} start.")
    return ids[-1]


async def unattended(call: Call, id_: int, move: Move[Any], *, overdue: bool = True) -> Answer:
    """A move that the bot makes by itself, with no interaction behind it if it is `overdue`."""
    async with call.store.open(call.place) as work:
        scene, board = await saving.load(work, id_)
        action = Action(
            call,
            work.table,
            scene,
            KINDS[scene.kind].system,
            gm=True,
            runs=True,
            unattended=overdue,
        )
        return await _move(work, action, move, board)


async def press(call: Call, address: str) -> Answer:
    """A button, menu or form of any scene."""
    id_, undos, phase, control = address.split(":", 3)
    name, *args = control.removesuffix(CONFIRMED).split(":")
    async with call.store.open(call.place) as work:
        scene, board = await saving.load(work, int(id_), call.person)
        if name == "peek":
            return Answer.private(views.peek(scene, work.table, call.person))
        if name == "nudge":
            return waiting.nudge(call, work.table, scene, board)
        if int(undos) != scene.undos:
            return answers.to_stale(call, board, "That is from before an undo.")
        move = KINDS[scene.kind].moves.get(name) or _COMMON.get(name)
        if move is None:
            raise Refusal("That button is no longer in use. /board has the new ones.")
        if why := _staleness(call, scene, board, move, phase):
            return answers.to_stale(call, board, why)
        action = _action(call, work, scene)
        action.args, action.confirmed = args, control.endswith(CONFIRMED)
        action.on_record = not move.on_board and _pressed_in_public(call)
        return await _move(work, action, move, board, control.removesuffix(CONFIRMED))


def _pressed_in_public(call: Call) -> bool:
    return call.origin is not None and not call.origin.private and not call.submitted


def _staleness(call: Call, scene: Scene[P], board: int, move: Move[P], phase: str) -> str | None:
    kind = KINDS[scene.kind]
    if move.in_phase and phase != kind.phase(scene) and (kind.is_open(scene) or move.after_end):
        return f"That {kind.noun} has moved on."
    # A form left open is honoured wherever it came from: someone typed it.
    if move.on_board and _pressed_in_public(call) and not posting.on_board(call, board):
        return "This card has been replaced."
    return None


def _action(call: Call, work: Work, scene: Scene[P]) -> Action[P]:
    kind, table, started = KINDS[scene.kind], work.table, scene.starter == call.person.id
    gm = table.is_gm(call.person) or (kind.hosted and started and not table.gms)
    return Action(call, table, scene, kind.system, gm, runs=gm or (started and not kind.hosted))


async def _move(
    work: Work, action: Action[P], move: Move[P], board: int, control: str = ""
) -> Answer:
    before, kind = action.scene, KINDS[action.scene.kind]
    await _require_allowed(work, action, move)
    try:
        outcome = move.apply(action)
    except Ask as ask:
        outcome = ask.form(control)
    except Confirm as question:
        return Answer.private(question.card(f"{views.address(before)}:{control}"))
    except Refusal as refusal:
        if lent := _on_loan(action):
            raise Refusal(f"{refusal} {lent} is on loan; /character lend ends that.") from None
        raise
    if isinstance(outcome, Card):
        return Answer.private(outcome.addressed(views.address(before)))
    if isinstance(outcome, Form):
        return answers.asking(action.call, before, outcome)
    spent_record = await _spent_record(work, action, before)
    await writing.write(work, action, before, outcome, board)
    origin = action.call.origin
    if origin and action.recorded and answers.keeps_record_in_place(action, board):
        work.writes.append(scenes.set_card(before.id, action.scene.revision, origin.id))
    cards = posting.Posting(action.call, retire=[spent_record] if spent_record else [])
    ended = kind.is_open(before) and not kind.is_open(action.scene)
    return answers.to_move(cards, action, board, ended=ended)


def _on_loan(action: Action[P]) -> Character | None:
    """The likely reason why someone whose character is on the board cannot act."""
    if action.runs or action.own_seats:
        return None
    held = (action.scene.cast[seat].sheet_holder(action.table) for seat in action.scene.seats)
    return next((each for each in held if each and each.owner == action.user), None)


async def _require_allowed(work: Work, action: Action[P], move: Move[P]) -> None:
    scene, kind = action.scene, KINDS[action.scene.kind]
    if not kind.is_open(scene) and not move.after_end:
        raise Refusal(f"That {kind.noun} is over. /history shows what was rolled.")
    if move.runner_only and not action.runs:
        who = (
            "a GM"
            if kind.hosted and work.table.gms
            else f"a GM, or whoever started this {kind.noun},"
        )
        raise Refusal(f"Only {who} can {move.runner_only}.")
    if move.expires and await _chance_has_passed(work, action):
        raise Refusal(f"That chance passed when the next {kind.noun} began.")


async def _chance_has_passed(work: Work, action: Action[P]) -> bool:
    """A scene of the same kind has begun since the roll, by a GM's hand or the presser's own."""
    scene, database = action.scene, work.store.database
    rolled_at = scene.id  # a move that names no roller dates from the scene's start
    if action.args:
        roller = action.actor(int(action.args[0]))
        rolled_at = await history.last_roll(database, scene.id, roller.key)
    for id_ in await scenes.begun_since(database, scene, like(KINDS[scene.kind]), rolled_at):
        later, _ = await saving.load(work, id_)
        if not later.secrecy.dice and later.starter in (action.user, *work.table.gms):
            return True
    return False


async def _spent_record(work: Work, action: Action[P], before: Scene[P]) -> Retired | None:
    """The last round's record, if it has buttons that the next round will put an end to."""
    record = views.record(before) if action.recorded and not action.on_record else None
    if not (record and record.controls):
        return None
    card = await scenes.last_card(work.store.database, before.id)
    return Retired(before.channel, card, "", record)
