"""Time passing in a turn order: the next turn, the end, and the conditions that run out."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card
from bot.cards.conditions import ended_lines
from bot.cards.words import listed, literal
from bot.model.scene import Scene
from bot.scenes.engine.action import Action
from bot.scenes.turns import state
from bot.scenes.turns.state import TurnsPlay


def next_turn(action: Action[TurnsPlay]) -> Scene[TurnsPlay]:
    """A condition counts its rounds as its holder's turn ends, even a turn that is passed over."""
    scene, before = action.scene, action.scene.play.order
    order = before.next(state.out(scene, action.table))
    members = before.members
    steps = (order.position - before.position - 1) % len(members) + 1
    finished = (members * 2)[before.position : before.position + steps]
    action.told = f"ending {scene.cast[finished[0]].name}'s turn"
    scene = _counted_down(action, scene, finished)
    return handed_on(action, scene.played(replace(scene.play, order=order)))


def handed_on(action: Action[TurnsPlay], scene: Scene[TurnsPlay]) -> Scene[TurnsPlay]:
    """A new card pings whoever is up now, unless they have just pressed."""
    up = scene.play.order.current
    action.to_bottom = up is not None and (scene.cast[up].user or scene.starter) != action.user
    action.result = True
    return settled(action, scene)


def end(action: Action[TurnsPlay]) -> Scene[TurnsPlay]:
    action.told = "the ending"
    return settled(
        action, action.scene.played(replace(action.scene.play, ended=True, conditions={}))
    )


def settled(action: Action[TurnsPlay], scene: Scene[TurnsPlay]) -> Scene[TurnsPlay]:
    return scene.played(replace(scene.play, fallen=tuple(state.fallen(scene, action.table))))


def _counted_down(
    action: Action[TurnsPlay], scene: Scene[TurnsPlay], seats: Sequence[int]
) -> Scene[TurnsPlay]:
    # What all of an NPC's copies share is counted once a round, with the last of them.
    last_seats = {scene.cast[seat].character: seat for seat in scene.play.order.members}
    ids = [id_ for id_, seat in last_seats.items() if id_ and seat in seats]
    action.table, ended = action.table.expire("round", ids)
    lines, own = ended_lines(ended, ids), dict(scene.play.conditions)
    for seat in filter(own.__contains__, seats):
        later = [(condition, condition.after("round")) for condition in own[seat]]
        own[seat] = tuple(left for _, left in later if left)
        if over := [condition.name for condition, left in later if not left]:
            lines.append(
                f"⌛ **{literal(scene.cast[seat].name)}** is no longer {listed(over, 40)}."
            )
    if lines:
        action.notices.append(Card(message="\n".join(lines)))
    return scene.played(replace(scene.play, conditions=own))
