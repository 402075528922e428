"""Every kind of scene. A new one is added here, and to `bot.model.plays`."""

from collections.abc import Mapping
from typing import Any

from bot.scenes import challenge, conflict, contest, request, team
from bot.scenes.kind import Kind

_ALL: tuple[Kind[Any], ...] = (
    contest.KIND,
    team.KIND,
    request.CHECK,
    request.XIA,
    challenge.KIND,
    conflict.KIND,
)
KINDS: Mapping[str, Kind[Any]] = {kind.name: kind for kind in _ALL}


def like(kind: Kind[Any]) -> list[str]:
    return [other.name for other in _ALL if other.noun == kind.noun]
