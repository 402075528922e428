"""One interaction and its answer, free of the Discord library."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from bot.cards.card import Card, Download, Form
from bot.cards.words import MAX_MESSAGE, literal
from bot.model.people import Person, Place
from bot.store.store import Store
from rules.rolling import Dice

_DISCORD_EPOCH = 1_420_070_400


def time_of(snowflake: int) -> float:
    """When Discord made an id, in Unix seconds."""
    return _DISCORD_EPOCH + (snowflake >> 22) / 1000


def id_at(time: float) -> int:
    """The lowest id that Discord could make at that time."""
    return int((time - _DISCORD_EPOCH) * 1000) << 22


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


class StartOptions(NamedTuple):
    """What every command that starts a scene can be told."""

    rehearsal: bool = False  # check everything, but store and roll nothing
    deadline: int | None = None  # in seconds; 0 for none, and None for the table's own


class Directory:
    """What Discord knows of the caller's server. With no interaction, nothing is known."""

    async def names(self, users: Iterable[int]) -> dict[int, str]:
        """Display names, without anyone who cannot be found."""
        return {}

    async def parent(self, channel: int) -> int | None:
        """A thread's parent, or a channel's own id. None if it is gone or out of sight."""
        return None

    async def can_read(self, channel: int) -> bool:
        """Whether the caller is known to be able to read a channel or thread."""
        return False

    def exists(self, channel: int) -> bool:
        """False only for a channel, not a thread, that is known to be gone."""
        return True

    def can_edit(self) -> bool:
        """Whether the bot may edit its old messages here."""
        return True

    def hindrance(self) -> str:
        """Why the bot cannot post or edit here by itself, and the cure. Empty if it can."""
        return ""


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
    typed: Sequence[str] = ()  # words that a refusal must not lose
    last_message: int = 0  # the newest in the channel, if that is known
    locale: str = "en-US"
    directory: Directory = field(default_factory=Directory)
    start: StartOptions = field(default_factory=StartOptions)

    @property
    def time(self) -> int:
        """By Discord's clock, in Unix seconds."""
        return int(time_of(self.id))

    def chosen(self, key: str) -> list[str]:
        """The answers to a question that takes several."""
        return self.answers.get(key, "").splitlines()


class Post(NamedTuple):
    card: Card
    private: bool = False
    # Told the new message's id. May return a card that should replace what was posted.
    posted: Callable[[int], Awaitable[Card | None]] | None = None
    ping: Sequence[int] = ()  # mentioned above the card, unless its message does that


class Retired(NamedTuple):
    """An earlier message that no longer stands, and what it should say instead."""

    channel: int
    message: int
    words: str
    card: Card | None = None  # left under the words, without its controls


@dataclass(slots=True)
class Answer:
    """An edit of the pressed message, then new messages; or else a form."""

    posts: Sequence[Post] = ()
    edit: Card | None = None
    revision: int = 0  # of the scene that the edit shows
    form: Form | None = None
    retire: Sequence[Retired] = ()  # through the channel, where the bot may
    # What must wait until every post has arrived with its files.
    then: Callable[[], Awaitable["Answer"]] | None = None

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

    @classmethod
    def refusal(cls, call: Call, markdown: str) -> Self:
        """Said in private, with whatever the caller typed offered back."""
        unquoted = (each for each in call.typed if f"“{literal(each)}”" not in markdown)
        typed = [each for each in unquoted if not each.lstrip("+-−").isdigit()]
        if not typed:
            return cls.private(Card(message=markdown))
        blocks = "".join(f"\n```\n{each}\n```" for each in typed)
        whole = f"{markdown}\nYour words, to copy:{blocks}"
        if len(whole) <= MAX_MESSAGE and not any("```" in each for each in typed):
            return cls.private(Card(message=whole))
        file = Download("your-words.txt", "\n\n".join(typed).encode())
        return cls.private(Card(message=f"{markdown}\nYour words are in this file.", files=[file]))
