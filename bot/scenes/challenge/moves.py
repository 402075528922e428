"""A skill challenge."""

from dataclasses import replace

from bot.cards.card import Option, Question
from bot.cards.words import clip
from bot.model.actor import Actor
from bot.model.entry import Entry
from bot.model.people import Person
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.challenge import cards, outlook
from bot.scenes.challenge.state import ChallengePlay
from bot.scenes.engine import activation, actors
from bot.scenes.engine.action import MAX_OPTIONS, Action, Ask, number_question, read_number
from bot.scenes.engine.kind import Kind, Move, hides_nothing
from rules.d20.challenge import ADVANTAGE_EFFECTS, Challenge
from rules.d20.check import Activation
from rules.d20.duration import Duration
from rules.refusal import Refusal

MAX_LISTED = MAX_OPTIONS
_LONGEST = 200  # in successes or failures, since its odds cost their square


def begin(
    table: Table, person: Person, goal: str, challenge: Challenge, step: Duration | None
) -> Scene[ChallengePlay]:
    """The challenge's skills are as typed."""
    if len(challenge.primary) + len(challenge.secondary) > MAX_LISTED:
        raise Refusal(f"A challenge lists at most {MAX_LISTED} skills. Any other is secondary.")
    primary, secondary = (
        tuple(dict.fromkeys(actors.party_skill(table, person, typed) for typed in listed))
        for listed in (challenge.primary, challenge.secondary)
    )
    if both := set(primary) & set(secondary):
        raise Refusal(f"{min(both)} is listed as both primary and secondary. Keep one.")
    challenge = replace(challenge, primary=primary, secondary=secondary)
    typical = outlook.typical_modifier(challenge, table)
    play = ChallengePlay(challenge, step, typical or 0, from_sheets=typical is not None)
    return Scene(KIND.name, play, person.id, goal)


def attempt(action: Action[ChallengePlay], actor: Actor, typed: str) -> Scene[ChallengePlay]:
    play = action.scene.play
    seat = action.enter(actor, needs_number=False)
    listed = (*play.challenge.primary, *play.challenge.secondary)
    skill = actors.skill(action.table, action.call.person, typed, [actor], listed)
    parts = actor.d20_parts(action.table, skill)
    challenge = play.challenge.attempt(seat, skill, parts, action.call.dice)
    if made := challenge.last:
        action.entries.append(
            Entry.of_check(actor, cards.attempt_summary(made), made.check, made.dc)
        )
    action.told = f"{actor.name}'s {skill} check"
    rolled_at = {**play.rolled_at, seat: challenge.checks_made}
    stand_in = actor.stand_in(action.table, skill)
    return action.scene.played(
        replace(play, challenge=challenge, rolled_at=rolled_at, stand_in=stand_in)
    )


def _roll(action: Action[ChallengePlay]) -> Scene[ChallengePlay]:
    answers, seen = action.call.answers, int(action.args[0])
    actor = actors.of_system(
        action.table, actors.own(action.table, action.call.person, None), "d20"
    )
    if action.scene.play.rolled_at.get(action.scene.seat_for(actor), 0) > seen:
        raise Refusal("Your check has been counted. If the card does not show it, use /board.")
    # A skill picked from the menu rides in the address of the form that asks for a modifier.
    skill = answers.get("choice") or answers.get("skill") or ":".join(action.args[1:]).lstrip(":")
    questions = []
    if not skill:
        questions.append(Question("skill", "Skill", "Any skill or stat"))
    if actor.needs_modifier and not answers.get("number"):
        questions.append(number_question("d20"))
    if questions:
        raise Ask(skill or "Roll another skill", *questions, args=[skill] if skill else [])
    if actor.needs_modifier:
        actor = replace(actor, modifier=read_number(answers["number"]))
    return attempt(action, actor, skill)


def _with(action: Action[ChallengePlay], challenge: Challenge) -> Scene[ChallengePlay]:
    if action.scene.closed:  # a form left open could otherwise give it an ending
        raise Refusal("That skill challenge was stopped. /undo takes it up again.")
    return action.scene.played(replace(action.scene.play, challenge=challenge))


def _hard(action: Action[ChallengePlay]) -> Scene[ChallengePlay]:
    challenge = action.scene.play.challenge
    if challenge.hard_next == (action.args[0] == "1"):
        raise Refusal("That has been done. Press Hard check again to take it back.")
    action.told = "Hard check"
    return _with(action, challenge.call_hard_check())


def _advantage(action: Action[ChallengePlay]) -> Scene[ChallengePlay]:
    play, cast = action.scene.play, action.scene.cast
    # The count of checks in each value keeps a form left open from landing on a later check.
    uses = {
        f"{made.who}:{use}:{play.rolled_at[made.who]}": (made, use)
        for made in reversed(play.challenge.amendable)
        for use in play.challenge.advantages_for(made)
    }
    if not uses:
        raise Refusal("No latest check fits an advantage now. /help topic:challenges lists them.")
    if not action.call.submitted:
        options = [
            Option(clip(f"{cast[made.who].name} · {made.skill}", 100), key, ADVANTAGE_EFFECTS[use])
            for key, (made, use) in uses.items()
        ]
        raise Ask("Spend an advantage", Question("use", "Advantage", options=options[:MAX_OPTIONS]))
    if action.call.answers.get("use") not in uses:
        raise Refusal("That check has changed since. Press Advantage again.")
    made, use = uses[action.call.answers["use"]]
    action.told = "the advantage"
    action.note(f"advantage on {cast[made.who].name}'s {made.skill}: {ADVANTAGE_EFFECTS[use]}")
    return _with(action, play.challenge.spend_advantage(made.who, use))


def _activate(action: Action[ChallengePlay], seat: int, what: Activation) -> Scene[ChallengePlay]:
    return _with(action, action.scene.play.challenge.activate(seat, what))


def _finished(scene: Scene[ChallengePlay]) -> bool:
    return scene.play.challenge.won is not None


def _within_limits(play: ChallengePlay) -> bool:
    held = play.challenge
    return max(held.needed - held.successes, (held.failure_limit or 0) - held.failures) <= _LONGEST


KIND: Kind[ChallengePlay] = Kind(
    name="challenge",
    noun="skill challenge",
    state=ChallengePlay,
    veil=hides_nothing,
    within_limits=_within_limits,
    moves={
        "roll": Move(_roll),
        "hard": Move(_hard, runner_only="call for a hard check"),
        "advantage": Move(_advantage, "spend an advantage", in_phase=False, after_end=True),
        "activate": replace(activation.move(_activate), expires=False),
    },
    phase=lambda scene: "over" if _finished(scene) else "play",
    finished=_finished,
    draw=cards.card,
    outcome=cards.outcome,
    hosted=True,
    alone=True,
)
