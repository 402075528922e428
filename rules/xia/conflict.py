"""A Xia conflict: whose action it is, the attack that awaits its defence, and who has won.

Fighters are whatever numbers the caller gives them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from rules.refusal import Refusal
from rules.rolling import Dice
from rules.turns import Rank, TurnOrder
from rules.xia.attack import Effects, Effort, Exchange
from rules.xia.fighter import Fighter, Side
from rules.xia.sheet import Trait


@dataclass(frozen=True, slots=True)
class Attack:
    """Declared and paid for."""

    attacker: int
    target: int
    effort: Effort
    another: bool = False  # its secret grants one more


@dataclass(frozen=True, slots=True)
class Conflict:
    trait: Trait
    fighters: Mapping[int, Fighter]
    order: TurnOrder
    attack: Attack | None = None
    spent_secrets: tuple[str, ...] = ()  # those that have granted another attack in this action

    @classmethod
    def begin(cls, trait: Trait, fighters: Mapping[int, Fighter]) -> Self:
        ranks = {who: _rank(who, fighter) for who, fighter in fighters.items()}
        begun = cls(trait, fighters, TurnOrder.of(ranks))
        if begun.over:
            raise Refusal(f"Each side needs someone with {trait.title()} Resilience left.")
        return replace(begun, order=TurnOrder.of(ranks, begun._out))

    def standing(self, side: Side) -> list[int]:
        fighters = self.fighters.items()
        return [who for who, fighter in fighters if fighter.side == side and not fighter.defeated]

    def opponents(self, who: int) -> list[int]:
        return self.standing("foe" if self.fighters[who].side == "hero" else "hero")

    @property
    def over(self) -> bool:
        return not (self.standing("hero") and self.standing("foe"))

    @property
    def winner(self) -> Side | None:
        sides: tuple[Side, ...] = ("hero", "foe")
        return next((side for side in sides if self.standing(side)), None) if self.over else None

    @property
    def awaited(self) -> int | None:
        """The target of a declared attack, or else whoever's action it is."""
        if self.over:
            return None
        return self.attack.target if self.attack else self.order.current

    def declare(self, target: int, effects: Effects) -> Self:
        """An attack by whoever's action it is."""
        who, technique = self._actor(), effects.technique
        if target not in self.opponents(who):
            raise Refusal("Choose a target who is still standing, on the other side.")
        if technique and technique.secret in self.spent_secrets:
            raise Refusal(f"{technique.secret} has been used in this action already.")
        effort = self.fighters[who].effort("attack", effects)
        attack = Attack(who, target, effort, bool(technique and technique.another_attack))
        attacker = replace(self.fighters[who].paying(effort), last_target=target)
        return replace(self.put(who, attacker), attack=attack)

    def defend(self, effects: Effects, dice: Dice) -> tuple[Self, Exchange]:
        attack = self.attack
        if attack is None:
            raise Refusal("There is no attack to defend against.")
        defender = self.fighters[attack.target]
        exchange = Exchange.roll(attack.effort, defender.effort("defence", effects), dice)
        hurt = defender.paying(exchange.defence).changed(self.trait, -exchange.damage)
        hurt = replace(hurt, last_attacker=attack.attacker)
        after = replace(self, attack=None).put(attack.target, hurt)
        if attack.another and attack.effort.secret:
            spent = (*self.spent_secrets, attack.effort.secret)
            return replace(after, spent_secrets=spent), exchange
        return after._moved(after.order if after.over else after.order.next(after._out)), exchange

    def end_action(self) -> Self:
        """After a pass, a skill test or anything else that is not an attack."""
        self._actor()
        return self._moved(self.order.next(self._out))

    def put(self, who: int, fighter: Fighter) -> Self:
        return replace(self, fighters={**self.fighters, who: fighter})

    def join(self, who: int, fighter: Fighter) -> Self:
        return replace(self.put(who, fighter), order=self.order.add(who, _rank(who, fighter)))

    def disengaged(self, who: int) -> Self:
        """Without any declared attack by or on them."""
        return self._withdrawn() if self._in_attack(who) else self

    def leave(self, who: int) -> Self:
        left = self.disengaged(who)
        fighters = {other: each for other, each in left.fighters.items() if other != who}
        return replace(left._moved(left.order.remove(who, left._out)), fighters=fighters)

    def settled(self) -> Self:
        """After fighters have changed from outside: nobody defeated holds it up."""
        down = any(each.defeated and self._in_attack(who) for who, each in self.fighters.items())
        now = self._withdrawn() if down else self
        return now.end_action() if now.held_up and now.fighters[now._actor()].defeated else now

    @property
    def held_up(self) -> bool:
        """The action is with someone who would be passed over, as when they have just gone away."""
        return not (self.attack or self.over) and self.order.current in self._out

    @property
    def _out(self) -> list[int]:
        """A side who are all away keep their turns, so that they are not beaten unattended."""
        present = {each.side for each in self.fighters.values() if not (each.defeated or each.away)}
        fighters = self.fighters.items()
        return [who for who, f in fighters if f.defeated or (f.away and f.side in present)]

    def _actor(self) -> int:
        if self.over or self.order.current is None:
            raise Refusal("That conflict is over.")
        if self.attack:
            raise Refusal("An attack is waiting for its defence.")
        return self.order.current

    def _moved(self, order: TurnOrder) -> Self:
        same_action = order.turn == self.order.turn
        return replace(self, order=order, spent_secrets=self.spent_secrets if same_action else ())

    def _in_attack(self, who: int) -> bool:
        return self.attack is not None and who in (self.attack.attacker, self.attack.target)

    def _withdrawn(self) -> Self:
        """The attacker has their chi back, and their action."""
        if self.attack is None:
            return self
        who, effort = self.attack.attacker, self.attack.effort
        repaid = self.fighters[who].changed("yang", effort.yang).changed("yin", effort.yin)
        return replace(self.put(who, repaid), attack=None)


def _rank(who: int, fighter: Fighter) -> Rank:
    """No two are equal, so whoever leaves and comes back has their old place, and one action."""
    return fighter.initiative, not fighter.npc, -who
