"""A scene on its way from one table to another."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.model.characters.character import Character
from bot.model.deadline import LONGEST, SHORTEST, Deadline
from bot.model.scene import MAX_CAST, LastMove, Scene
from bot.model.table import Table
from bot.scenes.engine import saving, views
from bot.scenes.engine.kinds import KINDS
from bot.transfer import limits
from bot.transfer.document import damaged, plain, validated


def detached(scene: Scene[Any]) -> Scene[Any]:
    """Without its place, its past, or any secret pick."""
    play, step = KINDS[scene.kind].restore(scene.play), LastMove(dice_rolled=scene.step.dice_rolled)
    deadline = scene.deadline and Deadline(scene.deadline.seconds)  # it runs from the next move
    return Scene(
        scene.kind, play, scene.starter, scene.title, scene.cast, step=step, deadline=deadline
    )


def renumbered(scene: Scene[Any], ids: Mapping[int, int]) -> Scene[Any]:
    cast = tuple(replace(actor, character=ids.get(actor.character or 0)) for actor in scene.cast)
    return replace(scene, cast=cast)


def packed(scene: Scene[Any], ids: Mapping[int, int]) -> dict[str, Any] | None:
    """Its state for a file, or None if an import would find it past the limits."""
    state = plain(saving.shape(scene.kind), detached(renumbered(scene, ids)))
    return state if _fits(scene) and limits.scene_fits(state) else None


def unpacked(
    number: int, state: dict[str, Any], cast: Mapping[int, Character], table: Table
) -> Scene[Any]:
    """As it will be at a table. `cast` has that table's characters by their ids in the file."""
    kind = KINDS.get(str(state.get("kind")))
    if kind is None:
        raise damaged(f"scene {number} is of an unknown kind")
    scene: Scene[Any] = validated(saving.shape(kind.name), state, f"scene {number}")
    try:
        scene = saving.up_to_date(_seated(number, scene, cast), table)
        views.board(scene, table)
        kind.awaited(scene, table)
    except (LookupError, ValueError, ArithmeticError, TypeError, AttributeError, StopIteration):
        raise damaged(f"scene {number} does not add up") from None
    return scene


def _seated(number: int, scene: Scene[Any], cast: Mapping[int, Character]) -> Scene[Any]:
    kind = KINDS[scene.kind]
    if not _fits(scene):
        raise damaged(f"scene {number} is past the limits")
    for actor in (scene.cast[seat] for seat in scene.seats):
        held = cast.get(actor.character or 0)
        if actor.character is not None and not (held and kind.system in (None, held.system)):
            raise damaged(f"its {kind.noun} needs {actor.name}'s {kind.system or 'own'} sheet")
    return detached(renumbered(scene, {id_: each.id for id_, each in cast.items()}))


def _fits(scene: Scene[Any]) -> bool:
    if scene.deadline and not SHORTEST <= scene.deadline.seconds <= LONGEST:
        return False
    return len(scene.cast) <= MAX_CAST and KINDS[scene.kind].within_limits(scene.play)
