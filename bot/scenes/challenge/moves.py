"""A skill challenge."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from bot.cards.card import Option, Question
from bot.cards.words import MAX_PROSE, clip
from bot.model.actor import Actor
from bot.model.entry import Entry
from bot.model.people import Person
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.challenge import cards, outlook, story_cards, taking_turns
from bot.scenes.challenge.state import ChallengePlay
from bot.scenes.engine import activation, actors
from bot.scenes.engine.action import MAX_OPTIONS, Action, Ask, number_question, read_number
from bot.scenes.engine.kind import Kind, Move
from rules.d20.challenge import ADVANTAGE_EFFECTS, Challenge
from rules.d20.check import Activation
from rules.d20.sheet import skill_key
from rules.refusal import Refusal

MAX_LISTED = MAX_OPTIONS
_SEATED_AT_FIRST = 20  # which leaves seats for whoever else rolls
_NARRATION = Question("narration", "Narration", "What you do", required=False, longest=MAX_PROSE)
_LONGEST_REMARK = 1200  # it may share a message with 25 mentions
_LONGEST = 200  # in successes or failures, since its odds cost their square


def begin(
    table: Table, person: Person, goal: str, play: ChallengePlay, members: str | None
) -> Scene[ChallengePlay]:
    """The challenge's skills are as typed."""
    challenge = play.challenge
    if len(challenge.primary) + len(challenge.secondary) > MAX_LISTED:
        raise Refusal(f"A challenge lists at most {MAX_LISTED} skills. Any other is secondary.")
    if members:
        cast = actors.several(table, person, members, "d20")
    else:
        cast = [Actor.of(pc) for pc in table.party("d20", _SEATED_AT_FIRST)]
    primary, secondary = (
        tuple(dict.fromkeys(actors.party_skill(table, person, typed, cast) for typed in listed))
        for listed in (challenge.primary, challenge.secondary)
    )
    if both := [skill for skill in primary if skill_key(skill) in map(skill_key, secondary)]:
        raise Refusal(f"{min(both)} is listed as both primary and secondary. Keep one.")
    challenge = replace(challenge, primary=primary, secondary=secondary)
    party = filter(None, (actor.sheet_holder(table) for actor in cast if not actor.npc))
    typical = outlook.typical_modifier(challenge, party)
    play = replace(play, typical_modifier=typical or 0, from_sheets=typical is not None)
    return Scene(KIND.name, replace(play, challenge=challenge), person.id, goal, tuple(cast))


def attempt(
    action: Action[ChallengePlay], actor: Actor, typed: str, words: str = ""
) -> Scene[ChallengePlay]:
    seat = action.enter(actor, needs_number=False)
    taking_turns.take_turn(action, [seat])
    play = action.scene.play
    listed = (*play.challenge.primary, *play.challenge.secondary)
    skill = actors.skill(action.table, action.call.person, typed, [actor], listed)
    parts = actor.d20_parts(action.table, skill)
    challenge = play.challenge.attempt(seat, skill, parts, action.call.dice)
    story, earned = play.story, play.story.earned(challenge, since=play.challenge)
    if words:
        action.entries.append(Entry("speech", actor.name, words, user_id=action.user))
    if made := challenge.last:
        summary = cards.attempt_summary(made)
        action.entries.append(Entry.of_check(actor, summary, made.check, made.dc))
        story = story.with_check(made, earned, words, action.user)
    action.told = f"{actor.name}'s {skill} check"
    action.result = True
    action.renews |= not play.take_turns
    action.recorded = bool(words or earned)
    play = replace(
        play,
        story=story,
        rolled_at={**play.rolled_at, seat: challenge.checks_made},
        stand_in=actor.stand_in(action.table, skill),
    )
    return _moved_on(action, play, challenge)


def _roll(action: Action[ChallengePlay], *, from_list: bool = False) -> Scene[ChallengePlay]:
    answers, seen, play = action.call.answers, int(action.args[0]), action.scene.play
    played = _played_by(action)
    named = [each for each in played if str(each.key) == answers.get("who")]
    meant = (named or played[:1]) if action.call.submitted else played
    rolled_at = (play.rolled_at.get(action.scene.seat_for(each), 0) for each in meant)
    if any(number > seen for number in rolled_at):
        raise Refusal(
            "A check has been made for you since, so this one was not rolled. See /board."
        )
    played = taking_turns.yet_to_act(action, played)
    actor = next((each for each in played if str(each.key) == answers.get("who")), played[0])
    if answers.get("who") not in (None, str(actor.key)):
        raise Refusal("That roll is no longer yours to make. Press the button again.")
    # A skill picked from the menu rides in the address of the form that asks for a modifier.
    skill = answers.get("choice") or answers.get("skill") or ":".join(action.args[1:]).lstrip(":")
    questions = []
    if len(played) > 1 and "who" not in answers:
        options = [Option(each.name, str(each.key)) for each in played]
        questions.append(Question("who", "Who", value=str(actor.key), options=options))
    if not skill and from_list:
        questions += [Question("skill", "Skill", options=cards.skills(play.challenge)), _NARRATION]
    elif not skill:
        questions += [Question("skill", "Skill", "Any skill or stat"), _NARRATION]
    if actor.needs_modifier and not answers.get("number"):
        questions.append(number_question("d20"))
    if questions:
        taking_turns.require_turn(action, [action.scene.seat_for(actor)])
        title = skill or ("Narrate a check" if from_list else "Roll another skill")
        raise Ask(title, *questions, args=[skill] if skill else [])
    if actor.needs_modifier:
        actor = replace(actor, modifier=read_number(answers["number"]))
    return attempt(action, actor, skill, answers.get("narration", "").strip())


def _played_by(action: Action[ChallengePlay]) -> list[Actor]:
    """The presser's character, and any member that they have borrowed."""
    table, cast = action.table, action.scene.cast
    own = actors.of_system(table, actors.own(table, action.call.person, None, system="d20"), "d20")
    borrowed = {each.id for each in table.roster.by_borrower.get(action.user, ())} - {own.character}
    others = (cast[seat] for seat in action.own_seats if cast[seat].character in borrowed)
    # A seat still holds whatever modifier was typed for its last check.
    return [own, *(replace(each, modifier=None) for each in others)][:MAX_OPTIONS]


def _lapse(action: Action[ChallengePlay]) -> Scene[ChallengePlay]:
    """Pass for those who hold up a round. If nobody has acted, only a check moves it on."""
    scene, play = action.scene, action.scene.play
    waiting = taking_turns.awaited(scene, action.table)
    if taking_turns.all_have_acted(scene, action.table):
        return taking_turns.next_round(action)
    if play.acted:
        return taking_turns.pass_for(action, waiting)
    for seat in sorted(waiting, key=lambda seat: play.rolled_at.get(seat, 0)):
        held = scene.cast[seat].sheet_holder(action.table)
        if held and (skill := outlook.likeliest_skill(play.challenge, seat, held)):
            return attempt(action, Actor.of(held), skill)
    return taking_turns.pass_for(action, waiting)


def _moved_on(
    action: Action[ChallengePlay], play: ChallengePlay, challenge: Challenge
) -> Scene[ChallengePlay]:
    if action.scene.closed:  # a form left open could otherwise give it an ending
        raise Refusal("That skill challenge was stopped. /undo takes it up again.")
    earned = play.story.earned(challenge, since=play.challenge)
    action.entries += [Entry("note", "Clue", clue) for clue in earned.clues]
    action.entries += [Entry("note", "Cost", cost) for cost in earned.costs]
    if earned and not action.recorded:
        action.remark = "\n".join(story_cards.earned_lines(earned, _LONGEST_REMARK))
    return action.scene.played(replace(play, challenge=challenge))


def _amended(action: Action[ChallengePlay], seat: int, now: Challenge) -> Scene[ChallengePlay]:
    play = action.scene.play
    action.result = True
    return _moved_on(action, replace(play, story=play.story.amended(now.latest[seat])), now)


def _hard(action: Action[ChallengePlay]) -> Scene[ChallengePlay]:
    challenge = action.scene.play.challenge
    if challenge.hard_next == (action.args[0] == "1"):
        raise Refusal("That has been done. Press Hard check again to take it back.")
    action.told = "Hard check"
    return _moved_on(action, action.scene.play, challenge.call_hard_check())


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
    return _amended(action, made.who, play.challenge.spend_advantage(made.who, use))


def _activate(action: Action[ChallengePlay], seat: int, what: Activation) -> Scene[ChallengePlay]:
    challenge = action.scene.play.challenge.activate(seat, what)
    made = challenge.latest[seat]
    action.roll_restated(seat, made.check, made.dc, made.skill)
    return _amended(action, seat, challenge)


def _finished(scene: Scene[ChallengePlay]) -> bool:
    return scene.play.challenge.won is not None


def _veil(play: ChallengePlay, _target: bool, _seats: Collection[int]) -> ChallengePlay:
    return replace(play, story=play.story.veiled(play.challenge))


def _within_limits(play: ChallengePlay) -> bool:
    held = play.challenge
    return max(held.needed - held.successes, (held.failure_limit or 0) - held.failures) <= _LONGEST


KIND: Kind[ChallengePlay] = Kind(
    name="challenge",
    noun="skill challenge",
    state=ChallengePlay,
    veil=_veil,
    record=cards.record,
    awaited=taking_turns.awaited,
    lapse=_lapse,
    hold_up=lambda *now: "anyone to begin a new round" if taking_turns.all_have_acted(*now) else "",
    passes_over=lambda scene, _seat: bool(scene.play.acted),
    forget=lambda play, user: replace(play, story=play.story.without_words_of(user)),
    within_limits=_within_limits,
    moves={
        "roll": Move(_roll),
        "narrate": Move(partial(_roll, from_list=True)),
        "pass": Move(taking_turns.press_pass),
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
