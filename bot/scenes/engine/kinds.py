"""Every kind of scene. A new one is one more line in the list."""

from collections.abc import Mapping
from typing import Any

from bot.scenes.challenge import moves as challenge
from bot.scenes.conflict import moves as conflict
from bot.scenes.contest import moves as contest
from bot.scenes.engine.kind import Kind
from bot.scenes.request import d20 as d20_request
from bot.scenes.request import xia as xia_request
from bot.scenes.team import moves as team
from bot.scenes.turns import moves as turns
from bot.scenes.xia_conflict import moves as xia_conflict

_ALL: tuple[Kind[Any], ...] = (
    contest.KIND,
    team.KIND,
    d20_request.KIND,
    xia_request.KIND,
    challenge.KIND,
    turns.KIND,
    conflict.KIND,
    xia_conflict.KIND,
)
KINDS: Mapping[str, Kind[Any]] = {kind.name: kind for kind in _ALL}


def like(kind: Kind[Any]) -> list[str]:
    return [other.name for other in _ALL if other.noun == kind.noun]
