"""A conflict put into plain words, for its cards, the history and the recap."""

from collections.abc import Sequence

from bot.cards.words import number
from bot.model.scene import Scene
from bot.scenes.conflict.state import ConflictPlay, side_name
from rules.conflict.engine import Play, Round, other
from rules.conflict.track import favoured

_Scene = Scene[ConflictPlay]


def in_words(names: Sequence[str]) -> str:
    """A few names in a row, or a count of the rest."""
    *others, last = names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} others"]
    return f"{', '.join(others)} and {last}" if others else last


def speeches(play: Play) -> list[tuple[int, str]]:
    """The seat and words of each who told their part, beginning with whoever picked."""
    told = [(play.pick.who, play.pick.narration), *((c.who, c.narration) for c in play.claims)]
    return [(seat, words) for seat, words in told if words]


def of_round(scene: _Scene, played: Round) -> str:
    told = [_clash(scene, played), movement(scene, played)]
    if side := played.failed_finisher:
        failed = played.play(side)
        told.insert(1, f"{scene.cast[failed.who].name}'s {failed.maneuver} fails to finish it.")
    return " ".join(told)


def stand_ins(scene: _Scene, played: Round) -> list[str]:
    return [
        f"{by[0].upper()}{by[1:]} picked for {scene.cast[played.play(side).pick.who].name}."
        for side, by in scene.play.stand_ins.items()
    ]


def cost(scene: _Scene) -> tuple[str, str] | None:
    """What the win cost, and why."""
    conflict = scene.play.conflict
    if conflict.winner is None or conflict.cost is None:
        return None
    winner, loser = (side_name(scene, side) for side in (conflict.winner, other(conflict.winner)))
    return {
        "clean": ("A clean win", f"{winner} was never behind."),
        "at a price": ("Won at a price", f"{winner} had fallen behind."),
        "by a thread": ("Won by a thread", f"{loser} could have finished it."),
    }[conflict.cost]


def without_finisher(scene: _Scene) -> str:
    winner = scene.play.conflict.winner
    return f"{side_name(scene, other(winner))} concedes." if winner else "Neither side wins."


def outcome(scene: _Scene) -> str:
    conflict = scene.play.conflict
    if conflict.winner is None:
        return "ended with no winner"
    won = f"{side_name(scene, conflict.winner)} wins {conflict.cost}"
    if conflict.ending == "conceded":
        return f"{side_name(scene, other(conflict.winner))} conceded: {won}"
    return won


def _clash(scene: _Scene, played: Round) -> str:
    side = played.winner or "hero"
    won, lost = played.play(side), played.play(other(side))
    first, second = (f"{scene.cast[each.who].name}'s {each.maneuver}" for each in (won, lost))
    if played.winner is None:
        return f"{first} and {second} are evenly matched, at {number(won.check.total)}."
    helpers = [scene.cast[each.who].name for each in won.assists if won.helped(each)]
    helped = f"With help from {in_words(helpers)}, " if helpers else ""
    totals = f"{number(won.check.total)} to {number(lost.check.total)}"
    return f"{helped}{first} beats {second}, {totals}."


def movement(scene: _Scene, played: Round) -> str:
    if played.winner and played.finished:
        winner, loser = (side_name(scene, side) for side in (played.winner, other(played.winner)))
        finisher = scene.play.conflict.deck.maneuver(played.play(played.winner).maneuver)
        return finisher.told(winner, loser) or f"{winner} wins."
    if played.gainer is None:
        return "Nobody gives ground."
    name, gap = side_name(scene, played.gainer), abs(played.lead_after)
    if not gap:
        return f"{name} draws level."
    if favoured(played.lead_after) != played.gainer:
        return f"{name} closes to within {gap}."
    if favoured(played.lead_before) == played.gainer:
        return f"{name} stretches the lead to {gap}."
    return f"{name} takes the lead, by {gap}."
