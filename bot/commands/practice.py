"""Practice: the real game, played in private at a table that exists only in memory."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from bot.call import Answer, Call, Directory, Post
from bot.cards.card import Card
from bot.commands.scenes.starting import STARTERS
from bot.help import lessons
from bot.help.lessons import LESSONS, ROUTE, Lesson
from bot.model.characters.character import Character
from bot.model.people import Person, Place
from bot.model.table import Table
from bot.rolls import making
from bot.rolls import moves as lone_rolls
from bot.scenes.conflict.cards import RECAP_HINT
from bot.scenes.conflict.state import ConflictPlay
from bot.scenes.engine import actors, pipeline, saving, views
from bot.worker import until_solved
from rules.refusal import Refusal
from rules.sheets.reader import read_sheet

_GM = Person(1, "The GM")
_PRESSES = {views.ROUTE: pipeline.press, lone_rolls.ROUTE: lone_rolls.press}


class _Progress(NamedTuple):
    lesson: Lesson
    begun: int  # an id, older than any of its cards
    told: int = 0  # the number of the next tip


_learners: LRUCache[int, _Progress] = LRUCache(200)


async def press(call: Call, address: str) -> Answer:
    """A lesson's own button, or a control of one of its cards."""
    route, _, inner = address.partition(":")
    practice = await _at_the_practice_table(call, call.person.id)
    if route in LESSONS:
        answer = await _begin(practice, LESSONS[route])
    elif route in _PRESSES and await _under_way(practice):
        answer = await _PRESSES[route](practice, inner)
    else:
        raise Refusal("That practice is over. /help starts another.")
    if answer.form:
        return Answer(form=answer.form.addressed(ROUTE))
    cards = [each.card for each in answer.posts if each.private or each.card.title]
    shown = [*filter(None, [answer.edit]), *cards]
    if answer.edit or not all(each.private for each in answer.posts):
        await _coach(practice, shown)
    for card in shown:
        card.ping = ()
        card.controls = [
            each._replace(action=f"{ROUTE}:{each.action}")
            if each.action.partition(":")[0] in _PRESSES
            else each
            for each in card.controls
            if each.label.startswith(lessons.CONTROLS)
        ]
    return Answer([Post(card, private=True) for card in cards], answer.edit, answer.revision)


async def _at_the_practice_table(call: Call, user: int) -> Call:
    """Its cards are all private, but the game takes them for a channel's."""
    return replace(
        call,
        store=await call.store.scratch(),
        place=Place(user, user, user, dm=True),
        origin=call.origin and call.origin._replace(private=False),
        last_message=0,
        directory=Directory(),
    )


async def _under_way(call: Call) -> bool:
    progress = _learners.get(call.person.id)
    if progress is None or (call.origin and call.origin.id < progress.begun):
        return False
    return bool((await call.store.table(call.place)).gms)


async def _begin(call: Call, lesson: Lesson) -> Answer:
    user, call = call.person.id, replace(call, origin=None)
    if user not in _learners and len(_learners) == _learners.maxsize:
        await _clear(call, _learners.popitem()[0])
    await _clear(call, user)
    _learners[user] = _Progress(lesson, call.id)
    async with call.store.open(call.place) as work:
        hero = Character.new(call.id, lesson.name, user, read_sheet(lesson.sheet).sheet)
        work.table = work.table.add_gm(_GM, _GM.id).put(hero)
    if lesson.command:
        start = partial(STARTERS[lesson.command], replace(call, person=_GM), **lesson.options)
        return await until_solved(call.place.server, start)

    def make(table: Table) -> making.Rolled:
        return making.check(
            table, actors.checker(table, call.person, None, "Stealth", None), 15, call.dice
        )

    return await lone_rolls.roll(call, make, None, None)


async def _clear(call: Call, user: int) -> None:
    async with call.store.open(Place(user, user, user, dm=True)) as work:
        await work.erase(call.id)


async def _coach(call: Call, shown: list[Card]) -> None:
    """Put the next tip on the newest card, in place of the pings."""
    lesson, begun, told = _learners[call.person.id]
    async with call.store.open(call.place) as work:
        plays = [scene.play for scene in await saving.open_scenes(work)]
    over = bool(lesson.command) and not plays
    tip = lessons.OVER if over else lesson.tips[min(told, len(lesson.tips) - 1)]
    if any(isinstance(play, ConflictPlay) and play.conflict.may_finish("hero") for play in plays):
        tip = lessons.FINISH
    for card in shown:
        card.message = card.message if not card.title else ""
        card.footer = card.footer.removesuffix(RECAP_HINT).rstrip(" ·")
    shown[-1].message = f"🎓 {tip}"
    if over or (not lesson.command and told + 1 >= len(lesson.tips)):
        shown[-1].controls = lessons.buttons()
    _learners[call.person.id] = _Progress(lesson, begun, told + 1)


ROUTES = {ROUTE: press}
