"""Advice for a Xia table: which trigram fits, how hard a task is, and when to roll at all."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from rules import names
from rules.names import fold
from rules.refusal import Refusal
from rules.xia.sheet import DEMON_NAMES, SYMBOLS, TRIGRAMS, Trigram

WHEN_TO_ROLL = (
    "Roll for a task that nobody opposes, and only if luck would make the scene better.",
    "Roll in a conflict, when a side task could tip it.",
    "Roll before a conflict, when the task could change how it starts.",
    "Roll when success and failure would each take the story somewhere new.",
)
WHEN_NOT_TO_ROLL = (
    "Don't roll for what one of Xia's own conflict systems can settle.",
    "Don't roll if a bad die would stall the story. Pick the outcome.",
    "Don't roll for a near certainty. It works.",
    "Don't roll for a forlorn hope. It fails.",
)


@dataclass(frozen=True, slots=True)
class Band:
    least: int  # sizes: a difficulty of −2 is 2
    most: int | None
    name: str
    example: str

    @property
    def span(self) -> str:
        if self.most is None:
            return f"−{self.least} and beyond"
        return f"−{self.least} to −{self.most}" if self.most else "0"


BANDS = (
    Band(0, 0, "hard for ordinary people", "Vault a market stall with a full teapot"),
    Band(1, 3, "a fair test for a Xia", "Stop a runaway ox by its horns"),
    Band(4, 6, "hard even for the gifted", "Cross a river on floating lanterns"),
    Band(7, None, "beyond a starting character", "Climb a waterfall and arrive dry"),
)


def band(difficulty: int) -> str:
    """A few words for a difficulty of either sign."""
    return next(each.name for each in reversed(BANDS) if abs(difficulty) >= each.least)


@dataclass(frozen=True, slots=True)
class Sphere:
    sphere: str
    physical: str
    social: str
    mental: str
    keywords: tuple[str, ...]


class _Guide(Mapping[Trigram, Sphere]):
    """Reads its file when first asked, not on import."""

    def __getitem__(self, trigram: Trigram) -> Sphere:
        return _spheres()[trigram]

    def __iter__(self) -> Iterator[Trigram]:
        return iter(TRIGRAMS)

    def __len__(self) -> int:
        return len(TRIGRAMS)


GUIDE: Mapping[Trigram, Sphere] = _Guide()

_FILLER = frozenset(
    {"a", "an", "the", "i", "my", "his", "her", "their", "your", "our", "its", "it", "to", "of"}
    | {"me", "him", "them", "myself", "someone", "try", "trying", "want", "attempt", "and", "for"}
)
_NAMES: Mapping[str, Trigram] = {
    fold(name): trigram for trigram in TRIGRAMS for name in (trigram, DEMON_NAMES[trigram])
}
_ENDING = re.compile(r"(?<=...)(?:ing|ed|ly|(?<!s)s)$")
_TAIL = re.compile(r"(?<=...)[eiy]+$|(?<=([^aeiou]))\1$")


def by_name(typed: str) -> Trigram | None:
    """The trigram with this name, demon's name or symbol, or whose name alone begins so."""
    plain = typed.partition("·")[0].strip("".join(SYMBOLS.values()) + " ")
    if not plain:
        return next((name for name in TRIGRAMS if SYMBOLS[name] in typed), None)
    if (_stem(fold(plain)),) in _by_phrase():  # an action, though a name may begin with it
        return _NAMES.get(fold(plain))
    return _NAMES.get(fold(plain)) or names.find(plain, {name: name for name in TRIGRAMS})


def trigram_for(typed: str) -> Trigram:
    """The trigram that is named, or that fits an action better than any other."""
    if named := by_name(typed):
        return named
    scores = _score(_words(typed), half_typed=False)
    best = [name for name, score in scores.items() if score == max(scores.values())]
    if len(best) == 1:
        return best[0]
    shown = typed.strip()[: names.MAX_NAME]
    if best:
        raise Refusal(f"“{shown}” could be {' or '.join(map(str.title, best))}. Name one.")
    near = get_close_matches(fold(shown), TRIGRAMS, n=1, cutoff=0.7) or suggest(typed)[:4]
    advice = (
        f"Did you mean {' or '.join(map(str.title, near))}?"
        if near
        else f"Try another verb, or one of {', '.join(map(str.title, TRIGRAMS))}."
    )
    raise Refusal(f"No trigram matches “{shown}”. {advice}")


def suggest(typed: str) -> list[Trigram]:
    """The trigrams that fit a name or an action, best first. None may; all do if it is blank."""
    if not typed.strip():
        return list(TRIGRAMS)
    key = fold(typed)
    if key in ("yang", "yin"):
        return list(TRIGRAMS[:4] if key == "yang" else TRIGRAMS[4:])
    named = [name for name in TRIGRAMS if (key and name.startswith(key)) or SYMBOLS[name] in typed]
    scores = _score(_words(typed), half_typed=True)
    fitting = (by_name(typed), *named, *(name for name, _ in scores.most_common()))
    return list(dict.fromkeys(name for name in fitting if name))


def _words(typed: str) -> list[str]:
    words = [fold(word) for word in re.findall(r"[\w\u0300-\u036f'’]+", typed[:100])]
    return [word for word in words if word not in _FILLER] or words


def _score(words: list[str], *, half_typed: bool) -> Counter[Trigram]:
    """Longer phrases count for more, and so do earlier words: the verb tends to come first."""
    stems, scores = [_stem(word) for word in words], Counter[Trigram]()
    for start in range(len(stems)):
        for end in range(start + 1, min(start + 3, len(stems)) + 1):
            for name in _by_phrase().get(tuple(stems[start:end]), ()):
                scores[name] += (end - start) ** 2 * max(20 - 3 * start, 5)
    if half_typed and words and (stems[-1],) not in _by_phrase():
        scores.update(_by_prefix().get(words[-1], ()))
    return scores


def _stem(word: str) -> str:
    """Rough, but keywords get the same: `dodge`, `dodges` and `dodging` all give `dodg`."""
    return _TAIL.sub("", _ENDING.sub("", word))


@cache
def _spheres() -> dict[Trigram, Sphere]:
    tables = tomllib.loads(files("rules.xia").joinpath("trigrams.toml").read_text("utf-8"))
    for table in tables.values():
        table["keywords"] = tuple(" ".join(table["keywords"].split()).split(", "))
    return {name: Sphere(**tables[name]) for name in TRIGRAMS}


@cache
def _by_phrase() -> dict[tuple[str, ...], list[Trigram]]:
    found: dict[tuple[str, ...], list[Trigram]] = {}
    for name, sphere in GUIDE.items():
        for phrase in {tuple(map(_stem, text.split())) for text in (name, *sphere.keywords)}:
            found.setdefault(phrase, []).append(name)
    return found


@cache
def _by_prefix() -> dict[str, list[Trigram]]:
    found: dict[str, list[Trigram]] = {}
    for name, sphere in GUIDE.items():
        words = [word for word in sphere.keywords if " " not in word]
        # With -ing too, so that suggestions hold steady while "smashing" is typed.
        words += [f"{word.removesuffix('e')}ing" for word in words]
        for prefix in {word[:length] for word in words for length in range(1, len(word))}:
            found.setdefault(prefix, []).append(name)
    return found
