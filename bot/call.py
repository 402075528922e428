"""One interaction and its answer, free of the Discord library."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from bot.cards.card import Card, Form
from bot.model.people import Person, Place
from bot.store.store import Store
from rules.rolling import Dice


class Upload(NamedTuple):
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


class Origin(NamedTuple):
    """The message whose control was used."""

    id: int
    private: bool
    text: str = ""
    uploads: Sequence[Upload] = ()


@dataclass(slots=True)
class Call:
    id: int
    person: Person
    place: Place
    store: Store
    dice: Dice
    origin: Origin | None = None
    answers: Mapping[str, str] = field(default_factory=dict)  # to a form; a menu's is "choice"
    submitted: bool = False  # a form came back, so another cannot open


class Post(NamedTuple):
    card: Card
    private: bool = False
    # Told the new message's id. May return a card that should replace what was posted.
    posted: Callable[[int], Awaitable[Card | None]] | None = None


@dataclass(slots=True)
class Answer:
    """An edit of the pressed message, then new messages; or else a form."""

    posts: Sequence[Post] = ()
    edit: Card | None = None
    revision: int = 0  # of the scene that the edit shows
    form: Form | None = None

    @classmethod
    def public(cls, card: Card) -> Self:
        return cls([Post(card)])

    @classmethod
    def private(cls, card: Card) -> Self:
        return cls([Post(card, private=True)])

    @classmethod
    def page(cls, call: Call, card: Card) -> Self:
        """A private card, which turns in place when its own buttons are pressed."""
        return cls(edit=card) if call.origin else cls.private(card)
