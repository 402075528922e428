"""The party's chance in a skill challenge, and what that assumes."""

from collections.abc import Iterable
from fractions import Fraction

from bot.model.characters.character import Character
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.challenge import taking_turns
from bot.scenes.challenge.state import ChallengePlay
from rules.d20.challenge import Challenge
from rules.d20.check import chance
from rules.d20.sheet import STAT_NAMES


def primary_skills(challenge: Challenge, character: Character) -> list[str]:
    """Those listed or, with no list, the character's own skills and stats."""
    own = [*(skill.name for skill in character.d20.skills), *STAT_NAMES.values()]
    return list(challenge.primary or filter(challenge.is_primary, own))


def typical_modifier(challenge: Challenge, party: Iterable[Character]) -> int | None:
    """The average of each character's best, or None if nobody has a sheet."""
    best = [
        max((modifier(pc, skill) for skill in primary_skills(challenge, pc)), default=0)
        for pc in party
    ]
    return round(sum(best) / len(best)) if best else None


def assumed_modifier(play: ChallengePlay) -> int:
    """The party's own figure holds steady. With no sheets, the latest checks have to do."""
    if play.from_sheets or play.typical_modifier:
        return play.typical_modifier
    rolled = [made.check.modifier - made.bonus for made in play.challenge.latest.values()]
    return round(sum(rolled) / max(len(rolled), 1))


def unrepeated(scene: Scene[ChallengePlay], table: Table) -> int | None:
    """How many more successes the party can have with no repeat, if that is known."""
    challenge = scene.play.challenge
    if not (challenge.primary and scene.play.from_sheets):
        return None
    seats = taking_turns.present(scene, table)
    return sum(not challenge.has_used(seat, skill) for seat in seats for skill in challenge.primary)


def likeliest_skill(challenge: Challenge, seat: int, character: Character) -> str | None:
    def odds(skill: str) -> Fraction:
        return chance(modifier(character, skill), challenge.dc_for(seat, skill))

    return max(primary_skills(challenge, character), key=odds, default=None)


def modifier(character: Character, skill: str) -> int:
    return sum(part.value for part in character.rating(skill).parts)
