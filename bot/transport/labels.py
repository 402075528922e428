"""A client can send a suggestion's label in place of its value. This finds the value again."""

import re
from collections.abc import Awaitable, Callable, Iterable

from bot.cards.words import clip

Choices = Iterable[tuple[str, str | int]]
"""What is shown, and the value that it stands for."""

LONGEST = 100
_MODIFIER = r" [+−-]\d+$"
_DECORATION = re.compile(rf"[^\w\0-\x7f]| \(|{_MODIFIER}")
_BETWEEN_WORDS = re.compile(rf"\s[^\w\s]\s| \(|{_MODIFIER}|^[^\w\s]\s|…$")


def is_decorated(text: str) -> bool:
    """Whether it has a symbol, an aside or a modifier, as labels do and most values do not."""
    return len(text) <= LONGEST and bool(_DECORATION.search(text))


async def value_of(text: str, suggest: Callable[[str], Awaitable[Choices]]) -> str:
    """Ask for the suggestions that could have had this label. Any other text is its own value."""
    pieces = [piece.strip() for piece in _BETWEEN_WORDS.split(text)]
    for typed in dict.fromkeys([*filter(None, pieces[:3]), ""]):
        offered = [(clip(label, LONGEST), str(value)) for label, value in await suggest(typed)]
        if any(value == text for _, value in offered):
            break
        for label, value in offered:
            # A skill's modifier depends on options that may have been given after it.
            if label == text or (label != value and _bare(label) == _bare(text) == value):
                return value
    return text


def _bare(label: str) -> str:
    return re.sub(_MODIFIER, "", label)
