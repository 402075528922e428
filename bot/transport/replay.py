"""Running a handler again after a worker's job, without rolling its dice again."""

from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.call import Answer, Call, Post
from bot.cards.card import Card
from bot.worker import until_solved
from rules.rolling import Dice

Handler = Callable[[Call], Awaitable[Answer]]


class _RecordedDice:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._faces: defaultdict[int, list[int]] = defaultdict(list)
        self._used: Counter[int] = Counter()

    def __call__(self, sides: int) -> int:
        faces, position = self._faces[sides], self._used[sides]
        if position == len(faces):
            faces.append(self._dice(sides))
        self._used[sides] += 1
        return faces[position]

    def rewind(self) -> None:
        self._used.clear()


async def run(call: Call, handler: Handler) -> Answer:
    call.dice = dice = _RecordedDice(call.dice)

    async def attempt() -> Answer:
        dice.rewind()
        return await handler(call)

    answer = await until_solved(call.place.server, attempt)
    if any(post.posted for post in answer.posts):
        return replace(answer, posts=[_patient(call, post) for post in answer.posts])
    return answer


def _patient(call: Call, post: Post) -> Post:
    """Its callback may draw a board, and so need a job too."""
    if not (callback := post.posted):
        return post

    async def posted(message: int) -> Card | None:
        return await until_solved(call.place.server, lambda: callback(message))

    return post._replace(posted=posted)
