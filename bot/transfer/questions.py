"""What an import asks before it changes anything.

Each question carries the file and the answers so far, so that it outlasts a restart.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from bot.cards.card import Button, Card, Download, Tone
from bot.cards.words import counted, listed, literal
from bot.model.scene import Scene
from bot.scenes.engine import views

ROUTE = "import"
NPCS, PCS, OPEN, LEAVE_OUT = "npcs", "pcs", "open", "leave"


class Agreed(NamedTuple):
    """The importer's answers. Each is empty until it is given."""

    replaced: str = ""  # a digest of the things that may be replaced
    roles: str = ""  # what the characters are, where the file does not say
    scenes: str = ""

    def action(self, whole_table: bool) -> str:
        return ":".join([ROUTE, str(int(whole_table)), *self])

    @classmethod
    def read(cls, address: str) -> tuple[Self, bool]:
        whole_table, *answers = address.split(":")
        return cls(*answers), whole_table == "1"


def roles(names: Sequence[str], agreed: Agreed, whole_table: bool, file: Download) -> Card:
    lines = [
        f"The file does not say for {listed(names, 3000)}.",
        "Everyone at the table can read a player's character, in any of its channels. "
        "Only GMs can read an NPC.",
    ]
    controls = [
        Button("NPCs", agreed._replace(roles=NPCS).action(whole_table)),
        Button("Players' characters", agreed._replace(roles=PCS).action(whole_table)),
    ]
    return _question("Players' characters, or NPCs?", lines, controls, file)


def scenes(opening: Sequence[Scene[Any]], agreed: Agreed, file: Download) -> Card:
    lines = [
        "Everyone who can read this channel would see:",
        *(f"- {literal(views.named(scene))}" for scene in opening),
        "",
        "If you leave them out, importing the file in another of the table's channels or threads "
        "opens them there.",
    ]
    controls = [
        Button("Open here", agreed._replace(scenes=OPEN).action(True)),
        Button("Leave scenes out", agreed._replace(scenes=LEAVE_OUT).action(True)),
    ]
    return _question(f"Open {counted(len(opening), 'scene')} here?", lines, controls, file)


def _question(title: str, lines: list[str], controls: list[Button], file: Download) -> Card:
    footer, cancel = "Nothing has been imported yet.", Button("Cancel", "cancel")
    return Card(f"❓ {title}", lines, Tone.OPEN, footer, controls=[*controls, cancel], files=[file])
