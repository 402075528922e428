"""What the bot can show: a card with its controls, or a form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from typing import Literal, NamedTuple, Self


class Tone(IntEnum):
    """A card's colour. Its title always says the same in words."""

    NEUTRAL = 0x8A93A6
    OPEN = 0x7C6FE0
    SUCCESS = 0x2EA35F
    FAILURE = 0xD9434E
    TRIUMPH = 0xF0B429
    DISASTER = 0x8E1B25
    HERO = 0x2F80ED
    FOE = 0xE8701A


class Button(NamedTuple):
    label: str
    action: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    disabled: bool = False
    url: str | None = None

    @classmethod
    def link(cls, label: str, url: str) -> Self:
        return cls(label, "", url=url)


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None


class Menu(NamedTuple):
    label: str
    action: str
    options: Sequence[Option]


class Picture(NamedTuple):
    draw: Callable[[], bytes]
    alt: str
    # Given only if it says all that is drawn. A message that shows it is then not sent it again.
    name: str | None = None

    @classmethod
    def of(cls, png: bytes, alt: str) -> Self:
        return cls(partial(bytes, png), alt)  # unlike a lambda, it can come back from a worker


class Download(NamedTuple):
    name: str
    data: bytes


@dataclass(slots=True)
class Card:
    """`title`, `lines` and `message` are markdown; every other text is shown as it is."""

    title: str = ""
    lines: Sequence[str] = ()
    tone: Tone = Tone.NEUTRAL
    footer: str = ""
    controls: Sequence[Button | Menu] = ()
    picture: Picture | None = None
    files: Sequence[Download] = ()
    message: str = ""  # plain content above the embed, or instead of one
    ping: Sequence[int] = ()

    def addressed(self, prefix: str) -> Self:
        """Route this card's controls to whatever owns them."""
        self.controls = [each._replace(action=f"{prefix}:{each.action}") for each in self.controls]
        return self


class Question(NamedTuple):
    """A text box in a form, or a choice if it has options."""

    key: str
    label: str
    hint: str | None = None
    value: str | tuple[str, ...] | None = None
    required: bool = True
    longest: int = 50
    options: Sequence[Option] = ()
    style: Literal["menu", "radio", "checkboxes"] = "menu"  # over ten options make a menu
    most: int = 1  # answers; checkboxes take any number unless this says otherwise


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    action: str
    questions: Sequence[Question]

    def addressed(self, prefix: str) -> Self:
        return replace(self, action=f"{prefix}:{self.action}")
