"""The state of a conflict, beyond what the rules hold. A seat is a place in the cast."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from bot.model.scene import Scene
from bot.model.table import Table
from rules.conflict.engine import Conflict, Pick, Side

StandIn = Literal["a GM", "the bot"]
_MOST_DISPLACED = 5


@dataclass(frozen=True, slots=True)
class Written:
    """An assist's narration is its writer's, whoever plays the character later."""

    by: int
    words: str


@dataclass(frozen=True, slots=True)
class ConflictPlay:
    conflict: Conflict
    heroes: int  # the first seats; the rest are the foe's, but for those who joined later
    autopilot: bool = False  # the bot picks for the foe
    pickers: Mapping[Side, int] = field(default_factory=dict)  # who made each standing pick
    conceding: Side | None = None
    hero_autopilot: bool = False
    joined: Mapping[int, Side] = field(default_factory=dict)
    measured: tuple[Side, ...] = ()  # whose thresholds follow their members' Defense
    # Standing picks whose roller is chosen only when the round is, or it would give away the type.
    best_rolls: tuple[Side, ...] = ()
    # By user, a pick that was set aside. Their next form offers it back.
    unplayed: Mapping[int, Pick] = field(default_factory=dict)
    # By user, the narration of earlier such picks, which is handed back at the end.
    displaced: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    # By seat, the assists that have been written and not yet told, standing or not.
    written: Mapping[int, Written] = field(default_factory=dict)
    # Who picked in the last round in place of a character's own player.
    stand_ins: Mapping[Side, StandIn] = field(default_factory=dict)

    def side_of(self, seat: int) -> Side:
        return self.joined.get(seat) or ("hero" if seat < self.heroes else "foe")

    def automatic(self, side: Side) -> bool:
        return self.hero_autopilot if side == "hero" else self.autopilot

    @property
    def choosing(self) -> list[Side]:
        """The sides that a person has yet to pick for."""
        return [side for side in self.conflict.waiting if not self.automatic(side)]

    @property
    def may_swap_roles(self) -> bool:
        return bool(self.conflict.deck.roles) and self.conflict.last is None

    @property
    def assisting(self) -> set[int]:
        return {claim.who for side in self.conflict.claims.values() for claim in side}

    @property
    def untold(self) -> dict[int, list[str]]:
        """By user, the narration of picks that were set aside, and of assists."""
        pieces = [(user, words) for user, kept in self.displaced.items() for words in kept]
        pieces += [(user, pick.narration) for user, pick in self.unplayed.items()]
        pieces += [(each.by, each.words) for each in self.written.values()]
        found: dict[int, list[str]] = {}
        for user, words in dict.fromkeys(pieces):
            if words:
                found.setdefault(user, []).append(words)
        return found

    def at(self, conflict: Conflict) -> Self:
        """With the conflict moved on, forgetting all about any pick that is gone."""
        return replace(
            self,
            conflict=conflict,
            pickers={side: user for side, user in self.pickers.items() if side in conflict.picks},
            best_rolls=tuple(side for side in self.best_rolls if side in conflict.picks),
        )

    def set_aside(self, side: Side) -> Self:
        if side not in self.pickers:
            return self
        kept = self.keeping(self.pickers[side], self.conflict.picks[side])
        return kept.at(self.conflict.unpick(side))

    def keeping(self, user: int, pick: Pick) -> Self:
        """With a pick to offer back to the one who made it."""
        displaced, old = dict(self.displaced), self.unplayed.get(user)
        if old and old.narration not in ("", pick.narration):
            displaced[user] = (*displaced.get(user, ()), old.narration)[-_MOST_DISPLACED:]
        return replace(self, unplayed={**self.unplayed, user: pick}, displaced=displaced)

    def unwritten(self) -> Self:
        return replace(self, unplayed={}, displaced={}, written={})

    def moved(self, conflict: Conflict) -> Self:
        """With the lead or a threshold changed in mid-round.

        A side that has lost any maneuver picks again, whichever it had picked. To clear only a pick
        that had become illegal would tell everyone what it was.
        """
        play = self
        for side in self.conflict.picks:
            if not set(self.conflict.legal(side)) <= set(conflict.legal(side)):
                play = play.set_aside(side)
        return play.at(replace(conflict, picks=play.conflict.picks))


def members(scene: Scene[ConflictPlay], side: Side) -> list[int]:
    return [seat for seat in scene.seats if scene.play.side_of(seat) == side]


def is_away(scene: Scene[ConflictPlay], table: Table, seat: int) -> bool:
    held = scene.cast[seat].sheet_holder(table)
    return held is not None and held.away


def present(scene: Scene[ConflictPlay], table: Table, side: Side) -> list[int]:
    """Without anyone who is away, unless that would leave nobody."""
    seats = members(scene, side)
    return [seat for seat in seats if not is_away(scene, table, seat)] or seats


def free_to_roll(scene: Scene[ConflictPlay], table: Table, side: Side) -> list[int]:
    """Those present who have not chosen to assist."""
    seats = present(scene, table, side)
    assisting = {claim.who for claim in scene.play.conflict.claims.get(side, ())}
    return [seat for seat in seats if seat not in assisting] or seats


def next_up(scene: Scene[ConflictPlay], table: Table, side: Side) -> int:
    """The member after the one who picked in the last round."""
    seats, last = free_to_roll(scene, table, side), scene.play.conflict.last
    previous = last.play(side).pick.who if last else -1
    return next((seat for seat in seats if seat > previous), seats[0])


def may_pick(scene: Scene[ConflictPlay], table: Table, side: Side) -> list[int]:
    """The side's players who are free to roll, or with none, one NPC to stand for the rest."""
    free = free_to_roll(scene, table, side)
    return [seat for seat in free if not scene.cast[seat].npc] or free[:1]


def awaited(scene: Scene[ConflictPlay], table: Table) -> list[int]:
    return [seat for side in scene.play.choosing for seat in may_pick(scene, table, side)]


def called(scene: Scene[ConflictPlay], table: Table) -> list[int]:
    """The users who are awaited. For an NPC, someone away or an offer, it is whoever runs it."""
    runner = scene.starter if scene.starter in table.gms or not table.gms else table.gms[0]
    users = (
        runner if is_away(scene, table, seat) else scene.cast[seat].user or runner
        for seat in awaited(scene, table)
    )
    return list(dict.fromkeys([*users, *[runner] * bool(scene.play.conceding)]))


def side_name(scene: Scene[ConflictPlay], side: Side) -> str:
    """Plain text."""
    seats = members(scene, side) or [0 if side == "hero" else scene.play.heroes]
    first = scene.cast[seats[0]].name
    kinds = {scene.cast[seat].name.removesuffix(f" {scene.cast[seat].copy}") for seat in seats}
    if len(kinds) == 1 < len(seats):
        return f"{kinds.pop()} x{len(seats)}"
    return f"{first}'s party" if len(seats) > 1 else first
