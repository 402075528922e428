"""/board and /undo."""

from typing import Annotated

from bot.call import Answer, Call, Post
from bot.cards.card import Card
from bot.cards.words import counted
from bot.commands import suggestions
from bot.commands.scenes.deadlines import DeadlineOption
from bot.model.deadline import read_deadline
from bot.scenes.engine import catching_up, changes, saving, undo, views, waiting
from bot.scenes.engine.kinds import KINDS
from bot.scenes.engine.posting import Posting
from bot.store import scenes
from bot.transport.slash import slash, text
from rules import names
from rules.refusal import Refusal

MAX_BOARDS = 5

_Scene = Annotated[
    str, text("A scene; by default whatever was last done", 100, suggestions.recent_scenes)
]


@slash(
    "board",
    "Post the open scenes again",
    scene="Just this scene",
    deadline="Give them this deadline, from now; or none",
)
async def board(
    call: Call, scene: _Scene | None = None, deadline: DeadlineOption | None = None
) -> Answer:
    seconds = read_deadline(deadline) if deadline else None
    return await post_boards(call, await _scene_id(call, scene), seconds)


async def post_boards(call: Call, wanted: int | None = None, deadline: int | None = None) -> Answer:
    posting = Posting(call)
    async with call.store.open(call.place) as work:
        rows = await scenes.open_rows(call.store.database, work.table)
        # Forgotten contests must not crowd out a conflict.
        here = sorted(
            (KINDS[row.kind].alone, row.id) for row in rows if row.channel_id == call.place.channel
        )
        for id_ in [wanted] if wanted else sorted(id_ for _, id_ in here[-MAX_BOARDS:]):
            shown, old_board = await saving.load(work, id_)
            if deadline is not None:
                shown = waiting.retimed(call, work, shown, old_board, deadline)
            posting.afresh(shown, views.board(shown, work.table), old_board)
    if not posting.posts:
        raise Refusal("No scene is open here. /table show lists any that are open elsewhere.")
    if not wanted and (older := len(here[:-MAX_BOARDS])):
        words = f"Not shown: {counted(older, 'older scene')}. Name one in `scene`."
        posting.posts.append(Post(Card(message=words), private=True))
    return posting.answer()


@slash("undo", "Take back what was last done here")
async def undo_move(call: Call, scene: _Scene | None = None) -> Answer:
    return await undo.undo(call, await _scene_id(call, scene))


async def _scene_id(call: Call, typed: str | None) -> int | None:
    """A suggestion's id, or the latest scene whose kind or title was typed by hand."""
    if not typed:
        return None
    key = names.fold(typed).rstrip(".")  # a long suggestion is sent back cut short
    for id_, title in (await suggestions.scene_titles(call)).items():
        if typed == str(id_) or (key and key in names.fold(title)):
            return id_
    raise Refusal("There is no such scene here. Choose one from the suggestions.")


COMMANDS = [board, undo_move]
ROUTES = {views.ROUTE: catching_up.press, changes.ROUTE: undo.press}
