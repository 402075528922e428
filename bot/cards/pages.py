"""Lists too long for one card."""

from collections.abc import Sequence
from typing import TypeVar

from bot.cards.card import Button

T = TypeVar("T")


def paged(items: Sequence[T], page: int, size: int) -> tuple[Sequence[T], int, int]:
    """A page's items, its number (the list may have shrunk) and the number of pages."""
    pages = max(-(-len(items) // size), 1)
    page = min(page, pages - 1)
    return items[page * size : (page + 1) * size], page, pages


def turning(action: str, page: int, pages: int) -> list[Button]:
    wanted = [("Previous", page - 1), ("Next", page + 1)]
    return [Button(label, f"{action}:{to}") for label, to in wanted if 0 <= to < pages]
