"""What is done for one scene when its time comes: a reminder, more time, or the plain move."""

import logging
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from bot.call import Answer, Call, Post, Retired, id_at
from bot.cards.card import Card
from bot.cards.words import literal
from bot.model.deadline import DAY, LONGEST, MINUTE, Deadline
from bot.model.people import Person
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.engine import pipeline, saving, views, waiting
from bot.scenes.engine.action import Action
from bot.scenes.engine.kind import Move
from bot.scenes.engine.kinds import KINDS
from bot.scenes.engine.parts import calling
from bot.scenes.engine.posting import Posting
from bot.store import deadlines
from bot.store.database import StoreFault
from bot.store.deadlines import Pending
from bot.transport import replay, sending
from bot.transport.dispatcher import Dispatcher
from bot.transport.sending import UNDELIVERED
from rules.refusal import Refusal

log = logging.getLogger(__name__)

_THE_BOT = Person(0, "Leadline")
_HOPELESS = HTTPStatus.BAD_REQUEST, HTTPStatus.NOT_FOUND  # blocked words, or a deleted channel
_CLOCK_ERROR = 2  # seconds that are not worth minding


class Visit:
    def __init__(self, dispatcher: Dispatcher, pending: Pending, connected_since: float) -> None:
        self._dispatcher, self._pending, self._since = dispatcher, pending, connected_since
        self._store, self._place = dispatcher.store, pending.place
        self._now = int(dispatcher.clock.now())
        self._wanted_since = pending.wake

    async def run(self) -> None:
        try:
            await self._attend()
        except StoreFault:
            raise
        except UNDELIVERED as error:
            log.info("The bot could not post for a deadline: %s", sending.described(error))
            hopeless = getattr(error, "status", None) in _HOPELESS
            with suppress(Refusal):
                await (self._stop_clock() if hopeless else self._try_later())
        except Refusal:  # the scene has left its table
            await self._store.database.commit([deadlines.look_again(self._pending.id, None)])
        except Exception:
            log.exception("Reference %x: a deadline failed", self._pending.id)
            await self._try_later()

    async def _attend(self) -> None:
        async with self._store.open(self._place) as work:
            scene, board = await saving.load(work, self._pending.id)
            table, was = work.table, scene.deadline
            if not (was and was.wake and was.wake <= self._now):
                work.writes.append(deadlines.look_again(scene.id, was.wake if was else None))
                return
            morning = was.outside_quiet(table.settings, self._now)
            if not was.unshown and morning > self._now:  # it then counts as missed
                work.writes.append(deadlines.look_again(scene.id, morning))
                return
            self._wanted_since = was.wake
            deadline = self._revised(scene, table, was)
            if deadline != was:
                scene = saving.save(work, replace(scene, deadline=deadline), board, None)
        if deadline.unshown:
            await self._show(extended=bool(was.due) and deadline.due > was.due)
        elif was.reminder and deadline.due and not deadline.reminder:
            await self._post(waiting.reminder(scene, table, self._place, board, "⏳"))
        elif deadline == was:
            await self._lapse(scene, table, board)

    def _revised(self, scene: Scene[Any], table: Table, was: Deadline) -> Deadline:
        """As it was, if the plain move is to be made now."""
        pace, now = table.settings, self._now
        if not was.due or pace.paused or not KINDS[scene.kind].waits(scene, table):
            return replace(was, due=0, reminder=0)
        # The time came while the bot was away, or an earlier visit could not post.
        missed = self._wanted_since < int(self._since) or self._pending.wake > self._wanted_since
        if missed and (graced := was.with_grace(pace, now)).due > was.due:
            return replace(graced, unshown=was.unshown or now)
        return was if was.unshown else replace(was, reminder=0)

    async def _lapse(self, scene: Scene[Any], table: Table, board: int) -> None:
        """Saying so comes first: it shows that the move will be seen, and wakes an old thread."""
        clock, channels = self._dispatcher.clock, self._dispatcher.channels
        late = f"{waiting.names(scene, table)} in {waiting.linked(scene, self._place, board)}"
        words = f"⏰ Time is up for {late}, so I make the plain move. A GM can /undo it."
        notice = await self._post(Post(Card(message=words)))

        if clock.age(notice) > _CLOCK_ERROR and self._call(notice).time < self._wanted_since:
            clock.learn(clock.lag(notice), afresh=True)  # the host's clock is fast
        elif answer := await self._plain_move(scene, self._call(notice)):
            made = await self._deliver(answer)
            if KINDS[scene.kind].alone:  # whose board will not say for long what the move was
                told = f"so I made the plain move: {literal(made.step.name)}. A GM can /undo it."
                words = f"⏰ Time is up for {late}, {told}"
                await channels.retire(Retired(self._place.channel, notice, words))
            return
        elif await self._stop_clock(unless_changed_from=scene):
            words = f"⏰ Time is up for {late}, but I could not move. It waits for a person."
            await channels.retire(Retired(self._place.channel, notice, words))
            return
        await channels.delete(self._place.channel, notice)

    async def _plain_move(self, scene: Scene[Any], call: Call) -> Answer | None:
        """None if it was not made."""

        def lapse(action: Action[Any]) -> Scene[Any]:
            plain_move = KINDS[scene.kind].lapse
            if action.scene.revision != scene.revision or plain_move is None:
                raise Refusal("Someone moved while the bot was saying that time is up.")
            return plain_move(action)

        try:
            answer = await replay.run(
                call, lambda _: pipeline.unattended(call, scene.id, Move(lapse))
            )
        except StoreFault:
            raise
        except Refusal:
            return None
        except Exception:
            log.exception("Reference %x: the plain move failed", scene.id)
            return None
        return answer if any(not post.private for post in answer.posts) else None

    async def _show(self, *, extended: bool) -> None:
        """Post the board again, since the channel may lack it as it now is."""

        async def draw(call: Call) -> Answer:
            async with call.store.open(call.place) as work:
                scene, _ = await saving.load(work, self._pending.id)
            posting, card = Posting(call), views.board(scene, work.table)
            just_lapsed = not scene.step.by and scene.step.at >= id_at(self._wanted_since)
            if just_lapsed and (record := views.record(scene)):
                posting.record(scene, record)
            if work.table.settings.paused:
                card.message, card.ping = "", ()
            elif extended:
                if not card.ping:  # in place of the reminder that they missed
                    calling(card, waiting.users(scene, work.table), card.message)
                card.message += "\nI was away or could not post here, so there is more time."
                card.message = card.message.strip()
            posting.board(scene, card)
            return posting.answer()

        await self._deliver(await replay.run(self._call(id_at(self._now)), draw))

    async def _deliver(self, answer: Answer) -> Scene[Any]:
        for post in answer.posts:
            if not post.private:
                await self._post(post)
        async with self._store.open(self._place) as work:
            scene, board = await saving.load(work, self._pending.id)
            if scene.deadline and scene.deadline.unshown:
                shown = replace(scene.deadline, unshown=0)
                saving.save(work, replace(scene, deadline=shown), board, None)
        for old in answer.retire:
            await self._dispatcher.channels.retire(old)
        return scene

    async def _stop_clock(self, unless_changed_from: Scene[Any] | None = None) -> bool:
        """Until someone acts. Returns whether it was stopped."""
        seen = unless_changed_from
        async with self._store.open(self._place) as work:
            scene, board = await saving.load(work, self._pending.id)
            if not scene.deadline or (seen and seen.revision != scene.revision):
                return False
            saving.save(work, replace(scene, deadline=scene.deadline.stopped()), board, None)
            return True

    async def _try_later(self) -> None:
        """Each wait is as long as all before it, since Discord counts refused requests."""
        waited = self._now - self._wanted_since
        wake = None if waited > LONGEST else self._now + min(max(waited, MINUTE), DAY)
        await self._store.database.commit([deadlines.look_again(self._pending.id, wake)])

    async def _post(self, post: Post) -> int:
        return await self._dispatcher.channels.post(self._place.channel, post)

    def _call(self, id_: int) -> Call:
        return Call(id_, _THE_BOT, self._place, self._store, self._dispatcher.dice)
