"""Awarding XP for a game session, into each character's counter."""

from collections.abc import Sequence
from dataclasses import replace

from bot.call import Call
from bot.cards.card import Form, Option, Question
from bot.cards.words import clip
from bot.model.campaign import MAX_ATTENDEES, MAX_AWARDS, MAX_XP, Attendee, Award, GameSession
from bot.model.characters.character import Character
from bot.model.scene import MAX_CAST
from bot.model.table import Table
from bot.store.store import Work
from rules.counters import XP, Counter
from rules.refusal import Refusal


def earners(table: Table, session: GameSession) -> list[Character]:
    """A character of each player, unless it was away and nobody played it."""
    absent = {pc.id for pc in table.roster.among(session.marked_away) if not pc.borrower}
    came = (pc for pc in _party(table, session) if not pc.away and pc.id not in absent)
    return list(came)[:MAX_ATTENDEES]


def award(
    call: Call, work: Work, session: GameSession, xp: int, receivers: Sequence[Character]
) -> tuple[GameSession, str]:
    """Change the table. Returns the session with the award in it, and the words for it."""
    work.table.require_gm(call.person, "award XP")
    receivers = work.table.roster.among(pc.id for pc in receivers)  # as they are now
    if not receivers:
        raise Refusal("Nobody who is here has a character to take XP. Leave it out.")
    if len(session.awards) >= MAX_AWARDS:
        raise Refusal(f"A journal holds {MAX_AWARDS} awards. Use /counter change for more.")
    work.table = work.table.put(
        *(pc.with_counter((pc.counter(XP) or Counter(XP, 0)).changed(xp)) for pc in receivers)
    )
    named = tuple(Attendee(pc.owner or 0, pc.name) for pc in receivers)
    awards = (*session.awards, Award(xp, named, call.place.channel, call.id))
    whom = ", ".join(pc.name for pc in receivers) if len(receivers) <= 8 else "the party"
    return replace(session, awards=awards), f"awarded {xp:,} XP to {whom}"


def form(table: Table, session: GameSession) -> Form:
    came = earners(table, session)
    rewarded = {each for award in session.awards for each in award.receivers}
    # Whoever is away by now may have been there then.
    came += [
        pc
        for pc in _party(table, session)
        if pc.away and Attendee(pc.owner or 0, pc.name) in {*rewarded, *session.cast}
    ]
    party = [*came, *(pc for pc in table.roster.pcs.values() if pc not in came)][:MAX_CAST]
    if not party:
        raise Refusal("No player has a character yet. They make one with /character create.")
    who = Question(
        "who",
        "Who",
        options=[Option(pc.name, str(pc.id)) for pc in party],
        style="checkboxes",
        most=len(party),
        value=tuple(str(pc.id) for pc in came[:MAX_CAST]),
    )
    so_far = " + ".join(f"{each.xp:,}" for each in session.awards)
    hint = so_far and clip(f"Awarded for this session already: {so_far}", 100)
    questions = [Question("xp", "XP for each", hint, longest=7), who]
    return Form("Award XP", f"xp:{len(session.awards)}", questions)


def read_form(
    call: Call, table: Table, session: GameSession, awards_seen: int
) -> tuple[int, list[Character]]:
    if awards_seen != len(session.awards):
        raise Refusal("XP has been awarded since that opened. Press Award XP again for more.")
    chosen = filter(None, (table.roster.by_id.get(int(id_)) for id_ in call.chosen("who")))
    return read_xp(call.answers.get("xp", "")), [
        character for character in chosen if not character.npc
    ]


def read_xp(typed: str) -> int:
    digits = typed.strip(" +").replace(",", "")
    if not (digits.isdecimal() and 1 <= int(digits) <= MAX_XP):
        raise Refusal(f"XP is a whole number from 1 to {MAX_XP:,}. Press the button again.")
    return int(digits)


def _party(table: Table, session: GameSession) -> list[Character]:
    """Each player's active character or, if only another was in the session's scenes, that one."""
    party, played = [], {each.name for each in session.cast}
    for user, owned in table.roster.by_owner.items():
        active = table.active(user)
        usual = active if active and active.owner == user else owned[-1]
        party.append(next((pc for pc in (usual, *reversed(owned)) if pc.name in played), usual))
    return party
