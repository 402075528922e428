"""Finding the page of /help for a command or an everyday word."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple

from rules import names

_WORD = re.compile(r"[^\W_]+")
_FILLER = {"a", "an", "and", "can", "do", "does", "how", "i", "is", "my", "the", "to", "what"}


class Page(NamedTuple):
    title: str
    keywords: str  # the line under a file's title, which is searched but not shown
    text: str


def ranked(typed: str, pages: Mapping[str, Page]) -> list[str]:
    """The topics whose title and text fit, best first."""
    worded = {
        topic: (_words(f"{topic} {page.title} {page.keywords}"), _words(page.text))
        for topic, page in pages.items()
    }
    known = {word for heading, body in worded.values() for word in (*heading, *body)}
    asked = [_spelt(word, known) for word in _words(typed) if word not in _FILLER]
    path = _WORD.findall(typed.lower())

    def score(topic: str) -> tuple[int, ...]:
        (heading, body), (title, _, text) = worded[topic], pages[topic]
        hits = [5 * _count(word, heading) + min(_count(word, body), 8) for word in asked]
        whole, group = (_shown(text, words) for words in (path, path[:1]))
        as_command = (bool(whole), bool(group)) if typed.startswith("/") else ()
        named = names.fold(typed) in (names.fold(topic), names.fold(title))
        return *as_command, named, sum(map(bool, hits)), sum(hits) + 4 * min(whole, 3)

    scores = {topic: score(topic) for topic in pages}
    return sorted(
        (topic for topic in pages if any(scores[topic])), key=scores.__getitem__, reverse=True
    )


def _shown(text: str, command: list[str]) -> int:
    return len(re.findall(rf"/{' '.join(command)}\b", text)) if command else 0


def _words(text: str) -> list[str]:
    return [names.fold(word) for word in _WORD.findall(text)]


def _spelt(word: str, known: set[str]) -> str:
    """Without a plural's ending, or corrected if no page has it."""
    stem = word.removesuffix("s") if len(word) > 3 else word
    if any(each.startswith(stem) for each in known):
        return stem
    return next(iter(get_close_matches(word, known, 1, 0.8)), word).removesuffix("s")


def _count(stem: str, words: list[str]) -> int:
    return sum(word.startswith(stem) for word in words)
