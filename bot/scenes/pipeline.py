"""The one way that a scene changes: lock, load, check who may, apply, commit, answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.call import Answer, Call, Post
from bot.cards.card import Card, Form
from bot.cards.words import literal
from bot.model.scene import P, Scene, Step
from bot.model.secrecy import Secrecy
from bot.model.table import Table
from bot.scenes import activation, keeping, views
from bot.scenes.kind import Kind, Move
from bot.scenes.kinds import KINDS, like
from bot.scenes.turn import Ask, Turn
from bot.store import history, scenes
from bot.store.store import Work
from rules.refusal import Refusal


def close(turn: Turn[P]) -> Scene[P]:
    turn.told = "closing it"
    return replace(turn.scene, closed=True)


def _reveal(turn: Turn[P]) -> Scene[P]:
    turn.scene.secrecy.require_revealable()
    if not views.sees_all(turn.scene, turn.table, turn.call.person):
        raise Refusal("Only someone who can peek at all of this can reveal it.")
    return replace(turn.scene, secrecy=Secrecy())


_COMMON: dict[str, Move[Any]] = {
    "close": Move(close, runner_only="close it", in_phase=False),
    "reveal": Move(_reveal, in_phase=False, after_end=True),
    "peek": Move(lambda turn: turn.scene, in_phase=False, on_board=False, after_end=True),
}


async def start(
    call: Call,
    kind: Kind[P],
    begin: Callable[[Table], Scene[P]],
    opening: Callable[[Turn[P]], Scene[P]] = lambda turn: turn.scene,
) -> Answer:
    async with call.store.open(call.place) as work:
        if kind.hosted:
            work.table.require_gm(call.person, f"start a {kind.noun}", if_any=True)
        scene = replace(
            begin(work.table), id=call.id, table=work.table.id, channel=call.place.channel
        )
        turn = _turn(call, work, scene)
        turn.told = "the start"
        await _commit(work, turn, None, opening(turn), 0)
    card = await views.board(turn.scene, work.table)
    secrecy = turn.scene.secrecy
    if secrecy and secrecy.dice != "self":
        # Anyone can read the options of a command that is answered in public.
        sees = views.sees_all(turn.scene, work.table, call.person)
        own = await views.peek(turn.scene, work.table, call.person) if sees else None
        receipt = own or Card("🔒 Posted", ["Only the GMs can see the dice."])
        return Answer([Post(receipt, private=True), Post(card)])
    return Answer([Post(card, private=bool(secrecy))])


async def command(call: Call, kind: Kind[P], move: Move[P]) -> Answer:
    """A move typed as a command, on the channel's one open scene of that kind."""
    async with call.store.open(call.place) as work:
        ids = await scenes.open_ids(call.store.database, work.table, call.place.channel, kind.name)
        if not ids:
            raise Refusal(f"No {kind.noun} is open here. A GM starts one with /{kind.name} start.")
        scene, board = await keeping.load(work, ids[-1], call.person)
        turn, shown = await _move(call, work, scene, board, move)
    return shown or await _answer(turn, scene, on_board=False)


async def press(call: Call, address: str) -> Answer:
    """A button, menu or form of any scene."""
    id_, undos, phase, action = address.split(":", 3)
    name, *args = action.split(":")
    async with call.store.open(call.place) as work:
        scene, board = await keeping.load(work, int(id_), call.person)
        kind = KINDS[scene.kind]
        move = kind.moves.get(name) or _COMMON[name]
        source = call.source
        on_board = source is not None and not source.private and source.id >= board
        if int(undos) != scene.undos:
            raise Refusal("That is from before an undo. Use the newest card, or /board.")
        if move.in_phase and kind.is_open(scene) and phase != kind.phase(scene):
            raise Refusal(f"That {kind.noun} has moved on. Use its newest card, or /board.")
        if move.in_phase and move.after_end and phase != kind.phase(scene):
            raise Refusal(f"That {kind.noun} has moved on.")
        # A form left open is honoured wherever it came from: someone typed it.
        if move.on_board and source and not (on_board or source.private or call.submitted):
            words = f"This card has been replaced. Use [the newer one]({call.place.link(board)})."
            return Answer.private(Card(message=words))
        if name != "peek":
            turn, shown = await _move(call, work, scene, board, move, action, args)
    if name == "peek":
        return Answer.private(await views.peek(scene, work.table, call.person))
    return shown or await _answer(turn, scene, on_board=on_board)


def _turn(call: Call, work: Work, scene: Scene[P], args: Sequence[str] = ()) -> Turn[P]:
    kind = KINDS[scene.kind]
    gm = work.table.is_gm(call.person) or (kind.hosted and scene.starter == call.person.id)
    return Turn(call, work.table, scene, kind.system, gm, args)


async def _move(
    call: Call,
    work: Work,
    scene: Scene[P],
    board: int,
    move: Move[P],
    action: str = "",
    args: Sequence[str] = (),
) -> tuple[Turn[P], Answer | None]:
    """Returns the turn as committed, or an answer if the move changed nothing."""
    kind, turn = KINDS[scene.kind], _turn(call, work, scene, args)
    if not kind.is_open(scene) and not move.after_end:
        raise Refusal(f"That {kind.noun} is over.")
    if move.runner_only and not turn.runs:
        raise Refusal(f"Only a GM, or whoever started this {kind.noun}, can {move.runner_only}.")
    if move.expires and await scenes.any_later(call.store.database, scene, like(kind)):
        raise Refusal(f"That chance passed when the next {kind.noun} began.")
    try:
        outcome = move.apply(turn)
    except Ask as ask:
        outcome = ask.form(action)
    if isinstance(outcome, Card):
        return turn, Answer.private(outcome)
    if isinstance(outcome, Form):
        if call.submitted:
            wanted = outcome.questions[-1].label.lower()
            raise Refusal(f"That needs the {wanted} too. Press the button again and give it.")
        return turn, Answer(form=outcome.addressed(views.address(scene)))
    await _commit(work, turn, scene, outcome, board)
    return turn, None


async def _commit(
    work: Work, turn: Turn[P], before: Scene[P] | None, after: Scene[P], board: int
) -> None:
    call, step = turn.call, after.step
    if turn.spent:
        turn.table = work.table = work.table.charge(turn.user, turn.spent)
    if before and before.secrecy and not after.secrecy:
        work.writes.append(history.reveal(after.id))  # what was seen cannot be undone
    else:
        rolled = step.dice_rolled or any(entry.kind in ("check", "xia") for entry in turn.entries)
        previous = step.previous if step.fleeting else after.revision
        step = Step(turn.told, previous, turn.user, turn.spent, turn.fleeting, rolled)
    await keeping.require_room(work, before, after)
    turn.scene = keeping.save(work, replace(after, step=step), board, call.id)
    if turn.entries:
        entries = [entry._replace(hidden=True) for entry in turn.entries] if after.secrecy else None
        filed = call.place, after.table, call.id, entries or turn.entries
        work.writes.append(history.add(*filed, after.id, turn.scene.revision))


async def _answer(turn: Turn[P], before: Scene[P], *, on_board: bool) -> Answer:
    call, scene, table = turn.call, turn.scene, turn.table
    notices = [Post(notice) for notice in turn.notices]
    paid = literal(activation.receipt(table, call.person, turn.spent))
    if call.source and call.source.private and scene.secrecy.dice:
        own = await views.peek(scene, table, call.person)
        own.message = paid
        answer = Answer(notices, own)
        if views.address(scene) != views.address(before) and KINDS[scene.kind].is_open(scene):
            answer.posts = [views.reposted(call, scene, await views.board(scene, table))]
        return answer
    card = await views.board(scene, table)
    first = turn.record.addressed(views.address(scene)) if turn.record else card
    first.message = " ".join(filter(None, [paid, first.message]))
    follows = turn.record is not None and KINDS[scene.kind].is_open(scene)
    # Activation is pressed on a round's record, which is older than the board.
    in_place = on_board or (turn.record and call.source and not call.submitted)
    if not in_place:
        posts = [Post(first)] * follows + [views.reposted(call, scene, card)]
        return Answer([*posts, *notices])
    if follows:
        # A board that has become the record needs nothing to point away from it.
        notices.insert(0, Post(card) if call.submitted else views.reposted(call, scene, card))
    elif turn.summons and card.ping:
        notices.append(Post(Card(message=card.message, ping=card.ping)))
    return Answer(notices, first, scene.revision)
