"""Keeping the newest revision on a card that several people press at once."""

from dataclasses import dataclass

from bot.cards.card import Card
from bot.transport.reply import Reply
from bot.transport.sending import UNDELIVERED


@dataclass(slots=True)
class Edits:
    """The edits of one message. Those in flight together may arrive in any order."""

    pressers: int = 0
    _newest: tuple[int, Card] | None = None
    _in_flight: int = 0
    _overlapped: bool = False

    async def edit(self, reply: Reply, card: Card, revision: int) -> None:
        first = self._newest is None
        if self._newest is None or revision >= self._newest[0]:
            self._newest = revision, card
        failure = None
        while True:
            self._overlapped |= self._in_flight > 0
            self._in_flight += 1
            try:
                await reply.edit(self._newest[1], as_pressed=first)
                failure = None
            except UNDELIVERED as error:
                failure = error
            finally:
                self._in_flight -= 1
            if self._in_flight or not self._overlapped:
                break
            self._overlapped = first = False  # the last to end sends the newest card once more
        if failure:
            raise failure


class EditsByMessage:
    def __init__(self) -> None:
        self._by_message: dict[int, Edits] = {}

    def hold(self, message: int | None) -> Edits:
        """From before the move is made, so that no edit of this message goes unseen."""
        edits = Edits()
        if message is not None:
            edits = self._by_message.setdefault(message, edits)
            edits.pressers += 1
        return edits

    def release(self, message: int | None) -> None:
        if message is not None:
            edits = self._by_message[message]
            edits.pressers -= 1
            if not edits.pressers:
                del self._by_message[message]
