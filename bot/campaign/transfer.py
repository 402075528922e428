"""Prep and journals in a table's export, and in one person's export and deletion."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.campaign import attendance
from bot.model import visibility
from bot.model.campaign import MAX_NUMBER, MAX_PREP, MAX_SESSIONS, GameSession, Prep
from bot.model.people import Person, Place
from bot.model.table import Table
from bot.store.campaign import prep, sessions
from bot.store.database import Database
from bot.store.store import Work
from rules import names
from rules.refusal import Refusal

_OWN_CHANNEL = 0  # in a file, stands for the home channel of whichever table holds it


async def exported(
    database: Database, table: Table, ids: Mapping[int, int]
) -> tuple[tuple[Prep, ...], tuple[GameSession, ...]]:
    """For GMs only. `ids` has each character's id in the file."""
    held = []
    for session in reversed(await sessions.latest(database, table, MAX_SESSIONS)):
        home = _OWN_CHANNEL if session.home == table.id else session.home
        standing = await sessions.without_undone_awards(database, session)
        held.append(replace(_detached(standing, ids), home=home))
    return tuple((await prep.load(database, table)).values()), tuple(held)


async def bring_in(
    work: Work, prepared: Sequence[Prep], played: Sequence[GameSession], ids: Mapping[int, int]
) -> None:
    """Add what the table lacks. Whatever it has under the same name or time stays as it is."""
    database, table = work.store.database, work.table
    if prepared:
        saved = await prep.load(database, table)
        tidied = (replace(each, name=names.tidy(each.name)) for each in prepared)
        new = {each.key: each for each in tidied if each.key not in saved}
        if len(saved) + len(new) > MAX_PREP:
            raise Refusal(f"That would make over {MAX_PREP} prepared scenes. Delete some first.")
        work.writes += prep.put(table, *new.values())
    if played:
        held = await sessions.latest(database, table, MAX_SESSIONS)
        placed = [_placed(_detached(each, ids), table) for each in played]
        before = {each.number: each for each in held}
        merged = {each.number: each for each in _merged(held, placed)}
        # Whoever was away for a session that does not go on here would never be brought back.
        going_on = {each.started for each in merged.values() if not each.ended}
        for session in placed:
            if session.marked_away and session.started not in going_on:
                work.table = attendance.welcomed_back(work.table, session)
        work.writes.append(sessions.drop(table, *(s for s in held if s.number not in merged)))
        for number, session in merged.items():
            if before.get(number) != session:
                work.writes += sessions.put(table, session)
                await asyncio.sleep(0)


def _detached(session: GameSession, ids: Mapping[int, int]) -> GameSession:
    away = () if session.ended else tuple(ids[id_] for id_ in session.marked_away if id_ in ids)
    return replace(session, marked_away=away, roll_call=(0, 0), ended_in=0)


def _placed(session: GameSession, table: Table) -> GameSession:
    """One under way reads the history of its channels, which a file does not get to choose."""
    if session.number > MAX_NUMBER // 2:
        raise Refusal("A game session in that file has too high a number. Export it again.")
    if session.home == _OWN_CHANNEL and not session.ended:
        return replace(session, server=table.server, home=table.id, included=())
    return replace(
        session, home=session.home or table.id, ended=session.ended or session.started or 1
    )


def _merged(held: Sequence[GameSession], brought: Sequence[GameSession]) -> list[GameSession]:
    by_start = {each.started: each for each in (*brought, *held)}
    if len(by_start) > MAX_SESSIONS:
        raise Refusal(f"That would make over {MAX_SESSIONS} game sessions. Delete some first.")
    merged: list[GameSession] = []
    for started, session in sorted(by_start.items()):
        number = session.number
        if merged:  # numbers rise with time, and only the newest can be under way
            earlier = merged[-1] = replace(merged[-1], ended=merged[-1].ended or started)
            number = max(number, earlier.number + 1)
        merged.append(replace(session, number=number))
    return merged


async def about_user(
    database: Database, table: Table, person: Person, place: Place
) -> list[dict[str, Any]]:
    """What the journals say of one person, without the story that they may not have seen."""
    found: list[dict[str, Any]] = []
    user = person.id
    for held in await sessions.naming(database, table, user):
        if not visibility.sees_journal(table, person, place, held.home):
            found.append({"session": held.number, "text": "(played elsewhere)"})
            continue
        session = await sessions.without_undone_awards(database, held)
        highlights = {"best": session.best, "worst": session.worst}
        found.append(
            {
                "session": session.number,
                "names": sorted({each.name for each in session.attendees if each.user == user}),
                "absent": any(each.user == user for each in session.absent),
                "rolls": [k for k, roll in highlights.items() if roll and roll.roller.user == user],
                "narration": [
                    line.text
                    for scene in session.scenes
                    for line in scene.story
                    if line.user == user
                ],
                "xp": sum(a.xp for a in session.awards for r in a.receivers if r.user == user),
            }
        )
    return found


async def forget_user(work: Work, user: int) -> None:
    database, table = work.store.database, work.table
    for session in await sessions.naming(database, table, user):
        work.writes += sessions.put(table, session.without_user(user))
        await asyncio.sleep(0)
    for saved in (await prep.load(database, table)).values():
        if (scrubbed := saved.without_user(user)) != saved:
            work.writes += prep.put(table, scrubbed)
