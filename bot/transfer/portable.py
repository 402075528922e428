"""A scene on its way from one table to another."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from bot.model.scene import MAX_CAST, LastMove, Scene
from bot.scenes.engine.kinds import KINDS

_LONGEST_TEXT = 1500
_LONGEST_LIST = 5000
_LARGEST_NUMBER = 100_000
# Fields that may hold a Discord id, or a length of time in seconds.
_WIDE = {"starter", "user", "character", "time_per_check"}


def detached(scene: Scene[Any]) -> Scene[Any]:
    """Without its place, its past, or any secret pick."""
    play, step = KINDS[scene.kind].restore(scene.play), LastMove(dice_rolled=scene.step.dice_rolled)
    return Scene(scene.kind, play, scene.starter, scene.title, scene.cast, step=step)


def renumbered(scene: Scene[Any], ids: Mapping[int, int]) -> Scene[Any]:
    cast = tuple(replace(actor, character=ids.get(actor.character or 0)) for actor in scene.cast)
    return replace(scene, cast=cast)


def within_limits(scene: Scene[Any], state: Mapping[str, Any]) -> bool:
    """Whether a scene from a file is small enough to be drawn and to have its odds worked out."""
    fits = KINDS[scene.kind].within_limits(scene.play)
    return fits and len(scene.cast) <= MAX_CAST and all(_checks(state, _LARGEST_NUMBER))


def _checks(value: Any, largest: int) -> Iterator[bool]:
    if isinstance(value, str):
        yield len(value) <= _LONGEST_TEXT
    elif isinstance(value, int):
        yield abs(value) <= largest
    elif isinstance(value, list):
        yield len(value) <= _LONGEST_LIST
        for item in value:
            yield from _checks(item, largest)
    elif isinstance(value, dict):
        yield len(value) <= _LONGEST_LIST
        for key, item in value.items():
            yield from _checks(item, 2**63 - 1 if key in _WIDE else largest)
