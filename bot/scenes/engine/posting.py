"""A scene's messages in its channel: posting new cards, and retiring those that they replace."""

from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from bot.call import Answer, Call, Post, Retired
from bot.cards.card import Card
from bot.model import visibility
from bot.model.scene import Scene
from bot.scenes.engine import views
from bot.scenes.engine.kinds import KINDS
from bot.store import scenes

# The scene of each notice that was posted right under a board, and so does not hide it.
_beneath: LRUCache[int, int] = LRUCache(4096)


def on_board(call: Call, board: int) -> bool:
    """Ids grow with time, so this holds too for a board so new that it is not yet on record."""
    return call.origin is not None and not call.origin.private and call.origin.id >= board


def scrolled_away(call: Call, scene: Scene[Any]) -> bool:
    """Whether anything has been said since the card that was pressed."""
    newer = call.origin is not None and call.last_message > call.origin.id
    return newer and _beneath.get(call.last_message) != scene.id


@dataclass
class Posting:
    """Builds up one answer."""

    call: Call
    posts: list[Post] = field(default_factory=list)
    retire: list[Retired] = field(default_factory=list)

    def answer(self, edit: Card | None = None, revision: int = 0) -> Answer:
        return Answer(self.posts, edit, revision, retire=self.retire)

    def board(self, scene: Scene[Any], card: Card, *, retiring: bool = True) -> None:
        """A new board. Once it is delivered, the one before it points to it."""
        call, retire = self.call, self.retire

        async def posted(message: int) -> Card | None:
            async with call.store.open(call.place) as work:
                now, older = await work.scene(KINDS, scene.id) or (scene, message)
                if message > older:
                    work.set_board(now, message)
            older, newest = sorted((older, message))
            pressed = call.origin and call.origin.id == older
            if older != newest and (retiring or not pressed):
                kind = KINDS[scene.kind]
                state = "goes on" if kind.is_open(now) else "ends"
                words = f"-# This {kind.noun} {state} [below]({call.place.link(newest)})."
                if all(each.message != older for each in retire):
                    retire.append(Retired(scene.channel, older, words))
            # A move made on the old board while this one was on its way is missing from it.
            fresh = now.revision == scene.revision or message < newest
            return None if fresh else views.board(now, work.table)

        self.posts.append(Post(self._pinging(scene, card), posted=posted))

    def record(self, scene: Scene[Any], card: Card) -> None:
        call = self.call

        async def posted(message: int) -> None:
            await call.store.database.commit([scenes.set_card(scene.id, scene.revision, message)])

        self.posts.append(Post(card, posted=posted))

    def notice(self, scene: Scene[Any], card: Card, *, remark: bool = False) -> None:
        """A `remark` says what the move was, and so is struck if that is undone."""
        in_sight = bool(self.posts) or not scrolled_away(self.call, scene)

        async def posted(message: int) -> None:
            if in_sight:
                _beneath[message] = scene.id
            if remark:
                noted = scenes.set_remark(scene.id, scene.revision, message)
                await self.call.store.database.commit([noted])

        self.posts.append(Post(self._pinging(scene, card), posted=posted))

    def afresh(self, scene: Scene[Any], board: Card, old_board: int) -> None:
        """A new board, with the last round's record if something on that can be activated."""
        self.board(scene, self.replacing(board, old_board))
        if (last := views.record(scene)) and last.controls:
            last.message = "-# The last round again, for its buttons."
            self.record(scene, last)

    def replacing(self, card: Card, old: int) -> Card:
        """Where the old card cannot be marked, the new one says so."""
        if old and not self.call.directory.can_edit():
            words = f"-# This replaces [an earlier card]({self.call.place.link(old)})."
            card.message = f"{card.message}\n{words}".strip()
        return card

    def _pinging(self, scene: Scene[Any], card: Card) -> Card:
        card.ping = visibility.may_ping(self.call.place, card.ping, scene.present)
        return card
