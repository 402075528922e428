"""Every kind of scene. A new one is added here, and to `bot.model.plays`."""

from collections.abc import Mapping
from typing import Any

from bot.scenes import challenge, check_request, conflict, contest, team, xia_request
from bot.scenes.kind import Kind

_ALL: tuple[Kind[Any], ...] = (
    contest.KIND,
    team.KIND,
    check_request.KIND,
    xia_request.KIND,
    challenge.KIND,
    conflict.KIND,
)
KINDS: Mapping[str, Kind[Any]] = {kind.name: kind for kind in _ALL}


def like(kind: Kind[Any]) -> list[str]:
    return [other.name for other in _ALL if other.noun == kind.noun]
