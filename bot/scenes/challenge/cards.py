"""The card of a skill challenge."""

from bot.cards import checks
from bot.cards.card import Button, Card, Menu, Option, Tone
from bot.cards.words import (
    clip,
    counted,
    dotted,
    fitting,
    listed,
    literal,
    number,
    percent,
    prose,
    quoted,
)
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.challenge import outlook, story_cards, taking_turns
from bot.scenes.challenge.state import ChallengePlay
from bot.scenes.engine.parts import calling, closed, players, standing_in
from rules.d20.challenge import (
    ADVANTAGE_EFFECTS,
    SECONDARY_FAILURE,
    SECONDARY_SUCCESS,
    Attempt,
    Challenge,
)
from rules.d20.check import chance
from rules.rolling import signed

_LONGEST_TRACK = 15
_DESCRIPTION = 3900
# For a challenge that lists none. Few enough to read on a phone; Other skill has the rest.
_COMMON_SKILLS = (
    "Acrobatics, Athletics, Bluff, Diplomacy, Endurance, Heal, Intimidate, Knowledge, Perception, "
    "Research, Stealth, Survival"
)


def card(scene: Scene[ChallengePlay], table: Table) -> Card:
    play, challenge = scene.play, scene.play.challenge
    lines = [f"**{literal(scene.title)}**", *_progress(play), *quoted(*_terms(challenge))]
    room = _DESCRIPTION - len("\n".join(lines))
    if (scene.closed or challenge.won is not None) and play.story.beats:
        last = _recent(scene, 0)
        lines += [*last, *story_cards.whole(scene, room - len("\n".join(last)))]
    elif challenge.last:
        earned = story_cards.earned_lines(play.story.earned(challenge), 700)
        lines += [*earned, ""] if earned else []
        lines += fitting(room - 1100, (_recent(scene, most) for most in (6, 3, 0)))
    rolls = [(made.who, scene.cast[made.who].name, made.check) for made in challenge.amendable]
    amendments = checks.all_activation_buttons(rolls)
    if any(map(challenge.advantages_for, challenge.amendable)) or (
        challenge.advantages and challenge.won is None
    ):
        amendments.insert(0, Button("Advantage", "advantage"))
    if challenge.won is not None:
        title, tone = checks.headline(checks.verdict_of(challenge.won), _tally(challenge))
        return Card(title, lines, tone, controls=amendments)
    # The count lets a second press on the same card be told from a new check.
    seen = challenge.checks_made
    controls: list[Button | Menu] = [
        Menu("Pick a skill to roll", f"roll:{seen}", skills(challenge)),
        Button("Narrate", f"narrate:{seen}"),
        Button("Other skill", f"roll:{seen}"),
        *([Button("Pass", f"pass:{play.round}")] if play.take_turns else []),
        Button("Hard check", f"hard:{int(not challenge.hard_next)}"),
        *amendments,
    ]
    title = f"🧩 Skill challenge · {challenge.successes} of {challenge.needed}"
    drawn = Card(title, lines, Tone.OPEN, _outlook(scene, table), controls)
    if scene.closed:
        return closed(drawn, "Skill challenge")
    if play.take_turns and (waiting := taking_turns.awaited(scene, table)):
        names = listed((scene.cast[seat].name for seat in waiting), 300)
        drawn.lines = [*lines, f"⏳ Round {play.round} waits for {names}"]
        return calling(drawn, players(scene, waiting), "Your turn.")
    return drawn


def record(scene: Scene[ChallengePlay]) -> Card | None:
    """The last check, if it had words or earned any."""
    story, made = scene.play.story, scene.play.challenge.last
    if not (made and story.beats and (story.beats[-1].words or story.latest)):
        return None
    verdict = checks.verdict_of(made.succeeded)
    title, tone = checks.headline(verdict, checks.against(made.check, made.dc))
    who = dotted(
        f"**{literal(scene.cast[made.who].name)}**", literal(made.skill), _consequence(made)
    )
    earned = story_cards.earned_lines(story.latest, 1600)
    words = prose(story.beats[-1].words, 3000 - len("\n".join(earned)))
    return Card(title, [who, *words, *earned, checks.working(made.check, omens=False)], tone)


def outcome(scene: Scene[ChallengePlay]) -> str:
    challenge = scene.play.challenge
    ending = {True: "succeeded", False: "failed", None: "stopped"}[challenge.won]
    return f"{ending} with {_tally(challenge)}"


def _tally(challenge: Challenge) -> str:
    successes = counted(challenge.successes, "success", "successes")
    return f"{successes}, {counted(challenge.failures, 'failure')}"


def attempt_summary(attempt: Attempt) -> str:
    skill = attempt.skill if attempt.primary else f"{attempt.skill} (secondary)"
    return checks.check_summary(skill, attempt.check, attempt.dc)


def _track(mark: str, count: int, length: int) -> str:
    count = min(count, length)
    boxes = mark * count + "⬜" * (length - count) + " " if length <= _LONGEST_TRACK else ""
    return f"{boxes}{count} of {length}"


def _progress(play: ChallengePlay) -> list[str]:
    challenge, limit = play.challenge, play.challenge.failure_limit
    lines = [f"{_track('✅', challenge.successes, challenge.needed)} successes"]
    if limit is None:
        lines.append(f"{counted(challenge.failures, 'failure')}, with no limit")
    else:
        lines.append(f"{_track('❌', challenge.failures, limit)} failures")
    if step := play.time_per_check:
        spent = f"{step.times(challenge.checks_made)} spent" if challenge.checks_made else None
        lines.append(literal(f"⏱️ {dotted(spent, f'{step} a check')}"))
    return lines


def _terms(challenge: Challenge) -> list[str]:
    dcs = challenge.dcs
    repeat = f"DC {number(dcs.hard)} to repeat a success" if challenge.repeats_harder else None
    advantages = (
        f"{counted(challenge.advantages, 'advantage')} left" if challenge.advantages else ""
    )
    lines = [dotted(f"DC {number(dcs.moderate)}", repeat), advantages]
    if challenge.won is not None:
        return lines
    lines.append(f"Primary: {listed(challenge.primary, 400) or 'any skill'}")
    if challenge.secondary:
        lines.append(f"Secondary: {listed(challenge.secondary, 400)}")
    coming = dotted(
        signed(challenge.bonus) if challenge.bonus else None,
        f"hard, at DC {number(dcs.hard)}" if challenge.hard_next else None,
    )
    return [*lines, f"**Next primary check: {coming}**"] if coming else lines


def _recent(scene: Scene[ChallengePlay], most: int) -> list[str]:
    """The last check in full, under a line for each of the few before it."""
    challenge = scene.play.challenge
    earlier = [made for made in challenge.latest.values() if made != challenge.last]
    shown = [*earlier[len(earlier) - min(most, len(earlier)) :], *filter(None, [challenge.last])]
    lines = []
    for made in shown:
        verdict = made.check.verdict(made.dc)
        icon = checks.LOOKS[checks.verdict_of(True) if made.advantage else verdict][0]
        who = f"{icon} **{literal(scene.cast[made.who].name)}**"
        result = checks.against(made.check, made.dc) + (" (hard)" if made.hard else "")
        lines.append(dotted(who, literal(made.skill), result, _consequence(made)))
    if challenge.last:
        lines.append(checks.working(challenge.last.check, omens=challenge.last.primary))
        if older := scene.play.stand_in:
            lines += standing_in([f"{scene.cast[challenge.last.who].name}'s {older}"])
    return lines


def _consequence(made: Attempt) -> str | None:
    if not made.primary:
        gives = SECONDARY_SUCCESS if made.succeeded else SECONDARY_FAILURE
        return f"secondary, gives {signed(gives)}"
    if made.check.critical:
        return dotted("counts twice", "removes a failure" if made.advantage else None)
    return made.advantage and f"advantage: {ADVANTAGE_EFFECTS[made.advantage]}"


def skills(challenge: Challenge) -> tuple[Option, ...]:
    primary, secondary = challenge.primary, challenge.secondary
    offered = [*primary, *secondary]
    if not primary:
        offered += _COMMON_SKILLS.split(", ")
    helps = "Secondary: once each, to help the next check"
    return tuple(
        Option(clip(skill, 100), skill, helps if skill in secondary else "Primary")
        for skill in list(dict.fromkeys(offered))[:25]
    )


def _outlook(scene: Scene[ChallengePlay], table: Table) -> str:
    challenge, modifier = scene.play.challenge, outlook.assumed_modifier(scene.play)
    each, left = chance(modifier, challenge.dcs.moderate), challenge.needed - challenge.successes
    endless = each and challenge.failure_limit is None
    more = f", in about {counted(round(left / each), 'more check')}" if endless else ""
    which = "check after the next" if challenge.bonus or challenge.hard_next else "check"
    assumed = f"if each {which} is {signed(modifier)} against DC {number(challenge.dcs.moderate)}"
    finish = percent(challenge.chance(modifier))
    words = f"{finish} chance to succeed from here{more}, {assumed}."
    repeating = percent(challenge.chance(modifier, outlook.unrepeated(scene, table)))
    if repeating != finish:
        hard = number(challenge.dcs.hard)
        words += f" This party must repeat skills at DC {hard}, which makes it {repeating}."
    return words
