"""The state of a roll request. A seat is a place in the cast."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from bot.model.scene import Scene
from bot.model.secrecy import FACE_DOWN
from rules.d20.check import Check, Verdict
from rules.d20.sheet import Stat
from rules.xia.sheet import Knack, Trait, Trigram
from rules.xia.skill_test import Ruling, SkillTest, Task, Worth


@dataclass(frozen=True, slots=True)
class CheckRequest:
    skill: str | None = None
    dc: int | None = None
    modifier: int = 0
    walk_ins: bool = False  # someone who was not asked may roll too
    open_call: bool = False  # nobody was asked by name, so it stays open
    rolls: Mapping[int, Check] = field(default_factory=dict)
    alternatives: tuple[str, ...] = ()  # each rolls the best of these and `skill`
    key_stats: Mapping[str, Stat] = field(default_factory=dict)  # of skills that are not standard
    rolled_with: Mapping[int, str] = field(default_factory=dict)  # where there were alternatives

    @property
    def skills(self) -> tuple[str, ...]:
        return (self.skill, *self.alternatives) if self.skill else ()

    @property
    def verdicts(self) -> dict[int, Verdict | None]:
        rolls = self.rolls.items()
        return {seat: None if made == FACE_DOWN else made.verdict(self.dc) for seat, made in rolls}


@dataclass(frozen=True, slots=True)
class Offer:
    """A specialty or secret that a player says would help."""

    seat: int
    knack: Knack
    name: str
    worth: Worth | None = None  # until the GM has ruled


@dataclass(frozen=True, slots=True)
class XiaRequest:
    task: Task
    trait: Trait | None = None
    trigram: Trigram | None = None
    rating: int | None = None
    walk_ins: bool = False
    open_call: bool = False
    rolls: Mapping[int, SkillTest] = field(default_factory=dict)
    claims: Mapping[int, str] = field(default_factory=dict)  # offers, as first stored
    offers: tuple[Offer, ...] = ()

    @property
    def offered(self) -> tuple[Offer, ...]:
        return (*(Offer(seat, "secret", name) for seat, name in self.claims.items()), *self.offers)

    def with_offers(self, *offers: Offer) -> Self:
        return replace(self, claims={}, offers=offers)

    def task_for(self, seat: int) -> Task:
        own = (offer for offer in self.offered if offer.seat == seat)
        rulings = tuple(Ruling(each.knack, each.name, each.worth) for each in own if each.worth)
        return replace(self.task, rulings=rulings)

    def worths(self, offer: Offer) -> tuple[Worth, ...]:
        """The rulings open to the GM."""
        if offer.knack == "secret":
            return "bonus", "success", "nothing"
        return "allows" if self.task.specialty_required else "bonus", "nothing"

    @property
    def verdicts(self) -> dict[int, Verdict | None]:
        told = {None: None, True: Verdict.SUCCESS, False: Verdict.FAILURE}
        return {seat: told[test.succeeded] for seat, test in self.rolls.items()}


def missing(scene: Scene[Any]) -> list[int]:
    return [seat for seat in scene.seats if seat not in scene.play.rolls]


def answered(scene: Scene[Any]) -> bool:
    """A call to whoever turns up stays open until it is closed."""
    return not missing(scene) and not scene.play.open_call


def unruled(scene: Scene[XiaRequest]) -> dict[int, Offer]:
    """The offers that wait for the GM, by their place among all that were made."""
    waiting = missing(scene)
    offers = enumerate(scene.play.offered)
    return {place: each for place, each in offers if each.worth is None and each.seat in waiting}


def free_to_roll(scene: Scene[Any]) -> list[int]:
    """Those yet to roll, short of any whose offer waits for its ruling."""
    offers = unruled(scene).values() if isinstance(scene.play, XiaRequest) else ()
    return [seat for seat in missing(scene) if all(offer.seat != seat for offer in offers)]


def successes(scene: Scene[Any]) -> int | None:
    """None unless every roll that was made can be judged."""
    verdicts = scene.play.verdicts.values()
    if not verdicts or None in verdicts:
        return None
    return sum(verdict.succeeded for verdict in verdicts)


def outcome(scene: Scene[Any]) -> str:
    wins = successes(scene)
    if wins is None:
        return "closed" if missing(scene) or not scene.play.rolls else "all rolled"
    return f"{wins} of {len(scene.play.rolls)} succeeded"
