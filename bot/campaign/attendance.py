"""Who is at a game session. Whoever is not has their characters marked away until it ends."""

from dataclasses import replace

from bot.call import Answer, Call, Post, Retired
from bot.campaign import cards
from bot.cards.words import literal
from bot.model.campaign import MAX_ATTENDEES, Attendee, GameSession
from bot.model.scene import MAX_CAST
from bot.model.table import Table
from bot.store.campaign import sessions
from bot.store.store import Work
from rules.refusal import Refusal

MOVES = "here", "away", "rest"


def calling(call: Call, table: Table, session: GameSession) -> Post:
    async def posted(message: int) -> None:
        async with call.store.open(call.place) as work:
            now = await sessions.numbered(call.store.database, work.table, session.number)
            if now and now.started == session.started:
                held = replace(now, roll_call=(call.place.channel, message))
                work.writes += sessions.put(work.table, held)

    unheard = _unheard(table, session)
    pinged = [each.user for each in unheard[:MAX_CAST]]
    return Post(cards.roll_call(session, unheard), posted=posted, ping=pinged)


def closed(session: GameSession) -> Retired:
    return Retired(*session.roll_call, f"🎬 **{literal(cards.name(session))}** began here.")


def press(call: Call, work: Work, session: GameSession, move: str) -> Answer:
    if session.ended:
        raise Refusal("That session has ended. /session recap tells of it.")
    if move == "rest":
        work.table.require_gm(call.person, "mark others away")
        answering = _unheard(work.table, session)
    else:
        active = work.table.active(call.person.id)
        lent = active and active.player != call.person.id  # and so plays on, whoever is away
        name = active.name if active and not (active.npc or lent) else call.person.name
        answering = [Attendee(call.person.id, name)]
    for attendee in answering:
        work.table, session = _answered(work.table, session, attendee, here=move == "here")
    work.writes += sessions.put(work.table, session)
    return Answer(edit=cards.roll_call(session, _unheard(work.table, session)), revision=call.id)


def welcomed_back(table: Table, session: GameSession) -> Table:
    held = filter(None, map(table.roster.by_id.get, session.marked_away))
    return table.put(*(replace(character, away=False) for character in held))


def _answered(
    table: Table, session: GameSession, attendee: Attendee, *, here: bool
) -> tuple[Table, GameSession]:
    user = attendee.user
    present = [each for each in session.present if each.user != user]
    absent = [each for each in session.absent if each.user != user]
    (present if here else absent).append(attendee)
    if max(len(present), len(absent)) > MAX_ATTENDEES:
        raise Refusal(f"A roll call holds {MAX_ATTENDEES} people. You can play all the same.")
    owned, active = table.roster.by_owner.get(user, ()), table.active(user)
    if here:
        changed = [c for c in owned if c.away and (c is active or c.id in session.marked_away)]
        marked = set(session.marked_away) - {character.id for character in changed}
    else:  # a character that has been lent plays on
        changed = [c for c in owned if not c.away and c.player == user]
        marked = set(session.marked_away) | {character.id for character in changed}
    table = table.put(*(replace(character, away=not here) for character in changed))
    still = tuple(sorted(marked & table.roster.by_id.keys()))
    return table, replace(session, present=tuple(present), absent=tuple(absent), marked_away=still)


def _unheard(table: Table, session: GameSession) -> list[Attendee]:
    heard = {each.user for each in (*session.present, *session.absent)}
    players = ((user, table.active(user)) for user in table.roster.by_owner if user not in heard)
    return [
        Attendee(user, active.name)
        for user, active in players
        if active and not active.npc and not active.away and user not in table.gms
    ]
