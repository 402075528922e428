"""Where a move's cards go: which message is edited, what is posted, and who is pinged."""

from collections.abc import Sequence
from typing import Any

from bot.call import Answer, Call, Post
from bot.cards.card import Card, Form
from bot.cards.words import literal
from bot.model.scene import Scene
from bot.scenes.engine import activation, saving, views
from bot.scenes.engine.action import Action
from bot.scenes.engine.kinds import KINDS
from bot.scenes.engine.parts import calling
from bot.scenes.engine.posting import Posting, on_board, scrolled_away
from bot.scenes.engine.waiting import deadline_warning
from bot.store.store import Work
from rules.refusal import Refusal

_MOST_TOLD = 4  # scenes, when a character leaves several


def to_stale(call: Call, board: int, why: str) -> Answer:
    where = "the newest card"
    if call.origin and board > call.origin.id:
        where = f"[{where}]({call.place.link(board)})"
    return Answer.refusal(call, f"{why} Use {where}, or /board.")


def asking(call: Call, scene: Scene[Any], form: Form) -> Answer:
    if call.submitted:  # Discord opens no form from a form
        wanted = form.questions[-1].label
        raise Refusal(f"That now needs an answer to “{wanted}” too. Press the button again.")
    return Answer(form=form.addressed(views.address(scene)))


def to_start(action: Action[Any]) -> Answer:
    scene, table, person = action.scene, action.table, action.call.person
    if scene.secrecy.dice == "self":
        return Answer.private(views.peek(scene, table, person))
    posting = Posting(action.call)
    if scene.secrecy:
        # Anyone can read the options of a command that is answered in public.
        receipt = Card("🔒 Posted", ["Only the GMs can see the dice."])
        if views.may_peek(scene, table, person):
            receipt = views.peek(scene, table, person)
        posting.posts.append(Post(receipt, private=True))
    if action.recorded and (record := views.record(scene)):
        posting.record(scene, record)
    posting.board(scene, views.board(scene, table))
    for notice in action.notices:
        posting.notice(scene, notice)
    if warning := deadline_warning(action.call, scene):
        posting.posts.append(Post(Card(message=warning), private=True))
    return posting.answer()


def to_move(posting: Posting, action: Action[Any], board_id: int, *, ended: bool) -> Answer:
    call, scene = action.call, action.scene
    paid = literal(activation.receipt(action.table, call.person, action.spent))
    from_private = call.origin is not None and call.origin.private
    if from_private and scene.secrecy.dice and not action.confirmed:
        own = views.peek(scene, action.table, call.person)
        own.message = paid
        return Answer(edit=own, revision=scene.revision)
    board = views.board(scene, action.table)
    board.ping = [user for user in board.ping if user not in action.called]
    if ended and KINDS[scene.kind].alone:
        _call_everyone(scene, board)
    if action.recorded and (record := views.record(scene)):
        record.message = paid
        edit = _with_record(posting, action, record, board, board_id)
    else:
        edit = _board_alone(posting, action, board, board_id, paid, ended=ended)
    if action.confirmed and from_private:
        edit = Card(message="Done.")
    if action.remark:
        posting.notice(scene, Card(message=action.remark), remark=True)
    for notice in action.notices:
        posting.notice(scene, notice.addressed(views.address(scene)))
    if action.receipt:
        posting.posts.append(Post(Card(message=action.receipt), private=True))
    return posting.answer(edit, scene.revision)


def keeps_record_in_place(action: Action[Any], board_id: int) -> bool:
    """A button on the record itself changes it; a board in sight becomes it."""
    call = action.call
    if on_board(call, board_id):
        return not scrolled_away(call, action.scene)
    return action.on_record


def _with_record(
    posting: Posting, action: Action[Any], record: Card, board: Card, board_id: int
) -> Card | None:
    scene, pressed = action.scene, on_board(action.call, board_id)
    if action.on_record or keeps_record_in_place(action, board_id):
        posting.board(scene, board, retiring=False)
        return record
    posting.record(scene, record)
    posting.board(
        scene, board if pressed else posting.replacing(board, board_id), retiring=not pressed
    )
    return _pointer(record) if pressed else None


def _board_alone(
    posting: Posting, action: Action[Any], board: Card, board_id: int, paid: str, *, ended: bool
) -> Card | None:
    call, scene = action.call, action.scene
    summons = Card(message=board.message, ping=board.ping)
    board.message = f"{paid} {board.message}".strip()
    if not on_board(call, board_id):
        posting.board(scene, posting.replacing(board, board_id))
        return None
    if action.to_bottom or ((action.result or ended) and scrolled_away(call, scene)):
        posting.board(scene, board, retiring=False)
        return _pointer(board)
    if summons.ping and (action.summons or ended):  # since an edit cannot ping
        if ended:  # one message, which an undo strikes
            summons.message = f"{summons.message}\n{action.remark}".strip()
            board.message, action.remark = paid, ""
        posting.notice(scene, summons, remark=ended)
    return board


def _pointer(card: Card) -> Card:
    """What is left where a card was, when it moves to the bottom of the channel."""
    return Card(message=f"-# {card.title} · moved below")


def _call_everyone(scene: Scene[Any], board: Card) -> None:
    users = dict.fromkeys(scene.cast[seat].user for seat in scene.seats)
    calling(board, [user for user in users if user], board.title)


async def departures(call: Call, work: Work, left: Sequence[Scene[Any]]) -> Answer:
    """Show this channel's scenes that someone has left. Others catch up at their next press."""
    posting = Posting(call)
    here = [scene for scene in left if scene.channel == call.place.channel]
    for scene in sorted(here, key=lambda each: KINDS[each.kind].alone)[-_MOST_TOLD:]:
        _, old = await saving.load(work, scene.id)
        board = views.board(scene, work.table)
        if not KINDS[scene.kind].is_open(scene):
            _call_everyone(scene, board)
        posting.board(scene, posting.replacing(board, old))
    return posting.answer()
