"""Whom a challenge waits for. When they take turns, each acts once a round, in any order."""

from collections.abc import Collection
from dataclasses import replace

from bot.cards.words import listed
from bot.model.actor import Actor
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.challenge.state import ChallengePlay
from bot.scenes.engine.action import Action
from rules.refusal import Refusal


def present(scene: Scene[ChallengePlay], table: Table) -> list[int]:
    """The players' seats, short of any that is away."""
    held = {seat: scene.cast[seat].sheet_holder(table) for seat in scene.seats}
    return [seat for seat, pc in held.items() if not scene.cast[seat].npc and not (pc and pc.away)]


def awaited(scene: Scene[ChallengePlay], table: Table) -> list[int]:
    """If the last to act in a round has left or gone away, the next round has begun."""
    here = present(scene, table)
    return [seat for seat in here if seat not in scene.play.acted] or here


def all_have_acted(scene: Scene[ChallengePlay], table: Table) -> bool:
    """The round is still open only because the rest have left or gone away."""
    return bool(scene.play.acted) and set(present(scene, table)).issubset(scene.play.acted)


def yet_to_act(action: Action[ChallengePlay], among: list[Actor]) -> list[Actor]:
    """All of them, if that would leave none."""
    scene = action.scene
    done = set(scene.play.acted).difference(awaited(scene, action.table))
    return [each for each in among if scene.seat_for(each) not in done] or among


def require_turn(action: Action[ChallengePlay], seats: Collection[int]) -> set[int]:
    """Returns those who have acted in this round."""
    scene, play = action.scene, action.scene.play
    waiting = awaited(scene, action.table)
    acted = set(play.acted) if set(waiting).isdisjoint(play.acted) else set()
    if again := acted.intersection(seats):
        others = ", ".join(scene.cast[seat].name for seat in waiting[:5])
        raise Refusal(
            f"{scene.cast[min(again)].name} has acted this round. It waits for {others}, "
            "who can roll or press Pass. So can a GM, for them."
        )
    return acted


def take_turn(action: Action[ChallengePlay], seats: Collection[int]) -> None:
    scene, play = action.scene, action.scene.play
    if not play.take_turns or all(scene.cast[seat].npc for seat in seats):
        return
    acted = require_turn(action, seats).union(seats)
    action.summons = action.renews = round_over = acted.issuperset(awaited(scene, action.table))
    still = () if round_over else tuple(sorted(acted))
    action.scene = scene.played(replace(play, acted=still, round=play.round + round_over))


def next_round(action: Action[ChallengePlay]) -> Scene[ChallengePlay]:
    play = action.scene.play
    action.told, action.summons, action.renews = "beginning the next round", True, True
    return action.scene.played(replace(play, acted=(), round=play.round + 1))


def pass_for(action: Action[ChallengePlay], seats: Collection[int]) -> Scene[ChallengePlay]:
    whom = ", ".join(action.scene.cast[seat].name for seat in seats)
    action.told = f"passing for {whom}"
    action.note(f"passed for {whom}")
    take_turn(action, seats)
    return action.scene


def press_pass(action: Action[ChallengePlay]) -> Scene[ChallengePlay]:
    scene, waiting = action.scene, awaited(action.scene, action.table)
    if int(action.args[0]) != scene.play.round:
        raise Refusal("That round is over. The card shows who is next.")
    if own := [seat for seat in waiting if seat in action.own_seats]:
        return pass_for(action, own)
    if not (action.gm and waiting):
        raise Refusal("This round is not waiting for you.")
    action.confirm(f"Pass for {listed(scene.cast[seat].name for seat in waiting)}?", "Pass")
    return pass_for(action, waiting)
