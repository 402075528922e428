"""Where a scene's cards go: which message is edited, what is posted, and who is pinged."""

from typing import Any

from bot.call import Answer, Call, Post
from bot.cards.card import Card, Form
from bot.cards.words import literal
from bot.model.scene import Scene
from bot.scenes.engine import activation, views
from bot.scenes.engine.action import Action
from rules.refusal import Refusal


def on_board(call: Call, board: int) -> bool:
    """Ids grow with time, so this holds too for a board so new that it is not yet on record."""
    return call.origin is not None and not call.origin.private and call.origin.id >= board


def to_stale(call: Call, board: int, why: str) -> Answer:
    where = "the newest card"
    if call.origin and board > call.origin.id:
        where = f"[{where}]({call.place.link(board)})"
    return Answer.private(Card(message=f"{why} Use {where}, or /board."))


def asking(call: Call, scene: Scene[Any], form: Form) -> Answer:
    if call.submitted:  # Discord opens no form from a form
        wanted = form.questions[-1].label.lower()
        raise Refusal(f"That needs the {wanted} too. Press the button again and give it.")
    return Answer(form=form.addressed(views.address(scene)))


def to_start(action: Action[Any]) -> Answer:
    scene, table, person = action.scene, action.table, action.call.person
    if scene.secrecy.dice == "self":
        return Answer.private(views.peek(scene, table, person))
    board = views.board(scene, table)
    if not scene.secrecy:
        return Answer.public(board)
    # Anyone can read the options of a command that is answered in public.
    if views.sees_all(scene, table, person):
        receipt = views.peek(scene, table, person)
    else:
        receipt = Card("🔒 Posted", ["Only the GMs can see the dice."])
    return Answer([Post(receipt, private=True), Post(board)])


def to_move(action: Action[Any], board_id: int) -> Answer:
    call, scene = action.call, action.scene
    paid = literal(activation.receipt(action.table, call.person, action.spent))
    if call.origin and call.origin.private and scene.secrecy.dice:
        own = views.peek(scene, action.table, call.person)
        own.message = paid
        return Answer(edit=own, revision=scene.revision)
    board = views.board(scene, action.table)
    notices = [Post(notice) for notice in action.notices]
    if action.recorded and (record := views.record(scene)):
        record.message = paid
        following = [views.reposted(call, scene, board), *notices]
        # A form came from a board, which may be an old one; a button was on the record itself.
        if call.submitted and not on_board(call, board_id):
            return Answer([Post(record), *following])
        if call.submitted:  # no board is left to point to the new one, which saves a commit
            following[0] = Post(board)
        return Answer(following, record, scene.revision)
    summons = Card(message=board.message, ping=board.ping)
    board.message = f"{paid} {board.message}".strip()
    if not on_board(call, board_id):
        return Answer([views.reposted(call, scene, board), *notices])
    if action.summons and summons.ping:
        notices.append(Post(summons))
    return Answer(notices, board, scene.revision)
