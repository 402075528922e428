"""Making sure that the tour leaves nothing out."""

from collections.abc import Iterator, Sequence

from bench.report import Invalid
from bot.commands import registry
from bot.scenes.engine import views
from bot.scenes.engine.kinds import KINDS
from tests.wire.limits import Json

_SUBCOMMANDS = 1, 2


def commands(tree: Sequence[Json], above: str = "") -> Iterator[tuple[str, list[str]]]:
    """Each command that the bot registered, and those of its options that have autocomplete."""
    for node in tree:
        path, options = f"{above} {node['name']}".strip(), node.get("options") or []
        if any(option["type"] in _SUBCOMMANDS for option in options):
            yield from commands(options, path)
        else:
            yield path, [option["name"] for option in options if option.get("autocomplete")]


class Coverage:
    """Wants every command, autocomplete, route and move, and any control that a card showed."""

    def __init__(self, tree: Sequence[Json]) -> None:
        self._used = {views.ROUTE}  # which is counted move by move
        self._moves = {f"{kind.name} {move}" for kind in KINDS.values() for move in kind.moves}
        self._wanted = set(registry.ROUTES)
        for path, options in commands(tree):
            self._wanted |= {f"/{path}", *(f"/{path} {option}" for option in options)}

    def offered(self, key: str) -> None:
        self._wanted.add(key)

    def used(self, key: str) -> None:
        route = key.removeprefix("form ").partition(" ")[0]
        self._used |= {key, route} if route in registry.ROUTES else {key}

    def require_all(self) -> None:
        unmade = self._moves - {key.removeprefix("form ") for key in self._used}
        if missed := sorted(unmade | (self._wanted - self._used)):
            raise Invalid(f"These were never timed. Add them to bench/tour: {', '.join(missed)}")
