"""/board and /undo."""

from typing import Annotated

from bot.call import Answer, Call, Post
from bot.cards.card import Card
from bot.cards.words import counted
from bot.commands import suggestions
from bot.scenes.engine import pipeline, saving, undo, views
from bot.scenes.engine.kinds import KINDS
from bot.transport.slash import slash, text
from rules import names
from rules.refusal import Refusal

MAX_BOARDS = 5

_Scene = Annotated[
    str, text("A scene; by default the last changed", 100, suggestions.recent_scenes)
]


@slash("board", "Post the open scenes again", scene="Just this scene")
async def board(call: Call, scene: _Scene | None = None) -> Answer:
    wanted = await _scene_id(call, scene)
    async with call.store.open(call.place) as work:
        if wanted:
            found = [(await saving.load(work, wanted))[0]]
        else:
            here = await saving.open_scenes(work, call.place.channel)
            found = [saving.up_to_date(each, work.table) for each in here]
    if not found:
        raise Refusal("No scene is open here. /history shows what has been rolled.")
    # Forgotten contests must not crowd out a conflict.
    kept = sorted(found, key=lambda each: KINDS[each.kind].alone)[-MAX_BOARDS:]
    posts = []
    for each in sorted(kept, key=lambda each: each.id):
        posts += views.afresh(call, each, views.board(each, work.table))
    if older := len(found) - len(kept):
        words = f"Not shown: {counted(older, 'older scene')}. Name one in `scene`."
        posts.append(Post(Card(message=words), private=True))
    return Answer(posts)


@slash("undo", "Take back the last move of a scene")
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
ROUTES = {views.ROUTE: pipeline.press}
