"""Starting, ending and looking back on game sessions."""

from collections.abc import Sequence
from dataclasses import replace

from bot.call import Answer, Call, Post
from bot.campaign import attendance, cards, chronicle, experience
from bot.cards.card import Button, Card
from bot.cards.conditions import ended_lines
from bot.cards.words import dotted, literal
from bot.model import visibility
from bot.model.campaign import MAX_INCLUDED, MAX_SESSIONS, GameSession
from bot.model.people import Place
from bot.model.table import Ended
from bot.scenes.engine import catching_up, changes, saving
from bot.store.campaign import sessions
from bot.store.store import Work
from rules.refusal import Refusal

RECENT = 25


async def start(call: Call, title: str, include: Place | None) -> Answer:
    database, place = call.store.database, call.place
    linked = await _linked(call, include)
    async with call.store.open(place) as work:
        work.table.require_gm(call.person, "start a session", if_any=True)
        if not visibility.for_the_table(place):
            raise Refusal("A journal never covers a private thread. Start it in the channel.")
        recent = await sessions.latest(database, work.table, RECENT)
        if recent and not recent[0].ended:
            return _widened(call, work, recent[0], linked)
        if await sessions.count(database, work.table) >= MAX_SESSIONS:
            raise Refusal(f"A table keeps {MAX_SESSIONS} sessions. Make room with /session delete.")
        number = recent[0].number + 1 if recent else 1
        session = GameSession(number, place.server, place.home, call.id, dm=place.dm, title=title)
        session = _including(session, linked)
        before, work.table = work.table, work.table.refreshed()
        changes.record(call, work, before, f"refreshed action points for session {number}")
        work.writes += sessions.put(work.table, session)
        last = next((each for each in recent if each.home == place.home), None)
        posts = [Post(cards.previously(last))] if last else []
        return Answer([*posts, attendance.calling(call, work.table, session)])


async def end(call: Call, summary: str, xp: int | None, include: Place | None) -> Answer:
    linked = await _linked(call, include)
    async with call.store.open(call.place) as work:
        work.table.require_gm(call.person, "end a session", if_any=True)
        latest = await sessions.latest(call.store.database, work.table, 1)
        if not latest or latest[0].ended:
            raise Refusal("No session is under way. /session start begins one.")
        session = await chronicle.gathered(work, _including(latest[0], linked))
        summary = summary or session.summary  # as given before an undo
        session = replace(session, ended=call.id, ended_in=call.place.channel, summary=summary)
        session = await sessions.without_undone_awards(call.store.database, session)
        earners = experience.earners(work.table, session)
        before = work.table
        work.table = attendance.welcomed_back(before, session)
        ended = await _end_conditions(work)
        told = f"ended session {session.number}"
        if xp:
            session, awarded = experience.award(call, work, session, xp, earners)
            told = dotted(told, awarded)
        changes.record(call, work, before, told)
        work.writes += sessions.put(work.table, session)
        answer = _shown(call, work, session)
        answer.posts = [changes.notice(call, each.card, each.private) for each in answer.posts]
        answer.retire = [attendance.closed(session)]
        met = {held.id for held, _ in ended if work.table.has_appeared(held, call.place)}
        if lines := ended_lines(ended, met):
            notice = changes.notice(call, Card(message="\n".join(lines)))
            recap = answer.posts[0]
            if recap.private:
                answer.posts = [recap, notice]
            else:  # on one message, which an undo strikes
                recap.card.message = notice.card.message
        return catching_up.after(call, before, answer)


async def _end_conditions(work: Work) -> list[Ended]:
    """A fight that goes on next week keeps its own."""
    going_on = await saving.open_scenes(work, long_only=True)
    busy = {scene.cast[seat].character or 0 for scene in going_on for seat in scene.seats}
    work.table, ended = work.table.expire("session", work.table.roster.by_id.keys() - busy)
    work.table, also_ended = work.table.expire("session in mid-scene", busy)
    return [*ended, *also_ended]


async def recap(call: Call, number: int | None) -> Answer:
    async with call.store.open(call.place) as work:
        return _shown(call, work, await _up_to_date(work, await _chosen(call, work, number)))


async def ask_to_delete(call: Call, number: int) -> Answer:
    async with call.store.open(call.place) as work:
        work.table.require_gm(call.person, "delete a session")
        session = await _chosen(call, work, number)
        if not session.ended:
            raise Refusal("That session is under way. Use /session end first.")
        return Answer.private(cards.deleting(await _up_to_date(work, session)))


async def visible(call: Call, work: Work) -> list[GameSession]:
    """The latest sessions that this person may look back on from here."""
    recent = await sessions.latest(call.store.database, work.table, RECENT)
    return [session for session in recent if _may_see(call, work, session)]


async def press(call: Call, address: str) -> Answer:
    number, started, move, *args = address.split(":")
    async with call.store.open(call.place) as work:
        session = await sessions.numbered(call.store.database, work.table, int(number))
        if not session or session.started != int(started) or not _may_see(call, work, session):
            raise Refusal("That session is no longer at this table. See /session recap.")
        if move in attendance.MOVES:
            before = work.table
            return catching_up.after(call, before, attendance.press(call, work, session, move))
        work.table.require_gm(call.person, "do that")
        session = await _up_to_date(work, session)
        if not session.ended and move != "post":
            raise Refusal("That session is under way again. Use /session end first.")
        if move == "xp":
            return _award(call, work, session, args)
        if move == "post":
            return Answer.public(cards.recap(session))
        if not (call.origin and call.origin.uploads):
            raise Refusal("Nothing was deleted, since its journal could not be attached.")
        work.writes.append(sessions.drop(work.table, session))
        # A new message, so that the file on the question stays where it is.
        words = f"{literal(call.person.name)} deleted the journal of session {session.number}."
        return Answer.public(Card(message=words))


def _award(call: Call, work: Work, session: GameSession, args: Sequence[str]) -> Answer:
    if not call.submitted:
        return Answer(form=experience.form(work.table, session).addressed(cards.address(session)))
    before = work.table
    xp, receivers = experience.read_form(call, before, session, int(args[0]))
    session, told = experience.award(call, work, session, xp, receivers)
    undo = changes.record(call, work, before, told)
    work.writes += sessions.put(work.table, session)
    notice = Card(message=f"⭐ {literal(call.person.name)} {literal(told)}.", controls=[undo])
    return Answer([changes.notice(call, notice)])


async def _chosen(call: Call, work: Work, number: int | None) -> GameSession:
    """By default the latest played in this channel, or else the latest that they may see."""
    if number is None:
        recent = await visible(call, work)
        if not recent:
            raise Refusal("No session has been played here. A GM begins one with /session start.")
        return next((each for each in recent if each.home == call.place.home), recent[0])
    session = await sessions.numbered(call.store.database, work.table, number)
    if session is None or not _may_see(call, work, session):
        raise Refusal(f"No session {number} was played here. Choose from the suggestions.")
    return session


async def _up_to_date(work: Work, session: GameSession) -> GameSession:
    session = await sessions.without_undone_awards(work.store.database, session)
    if session.ended:
        return session
    return await chronicle.gathered(work, replace(session, summary=""))


def _may_see(call: Call, work: Work, session: GameSession) -> bool:
    return visibility.sees_journal(work.table, call.person, call.place, session.home)


def _recap(call: Call, session: GameSession) -> Card:
    card = cards.recap(session)
    card.controls = [Button("Award XP", "xp")] if session.ended else []
    if session.home != call.place.home:
        card.message = f"Only you see this, since it was played in <#{session.home}>."
        card.controls.append(Button("Post here", "post"))
    return card.addressed(cards.address(session))


def _shown(call: Call, work: Work, session: GameSession) -> Answer:
    if not _may_see(call, work, session):  # at a table with no GM, anyone can end one
        return Answer.private(Card(message=f"Ended. Use `/session recap` in <#{session.home}>."))
    return Answer([Post(_recap(call, session), private=session.home != call.place.home)])


async def _linked(call: Call, include: Place | None) -> int | None:
    """The channel that the GM has chosen for the journal to cover as well."""
    if include is None:
        return None
    if include.channel != include.home:
        raise Refusal("Choose a channel, not a thread. Its public threads come with it.")
    here, there = [await call.store.table(place) for place in (call.place, include)]
    here.require_gm(call.person, "have the journal cover another channel")
    if here.id != there.id:
        raise Refusal("That channel is not at this table. Run /table link there first.")
    return include.home


def _including(session: GameSession, linked: int | None) -> GameSession:
    if linked is None or linked in session.homes:
        return session
    if len(session.included) >= MAX_INCLUDED:
        raise Refusal(f"A journal covers at most {MAX_INCLUDED} other channels.")
    return replace(session, included=(*session.included, linked))


def _widened(call: Call, work: Work, session: GameSession, linked: int | None) -> Answer:
    if linked is None:
        raise Refusal(f"Session {session.number} is under way. Use /session end first.")
    session = _including(session, linked)
    work.writes += sessions.put(work.table, session)
    words = f"Session {session.number} goes on. {cards.coverage(session)}"
    return Answer([Post(Card(message=words), private=session.home != call.place.home)])
