"""Matching names as people type them: any case, accents or spacing, or a unique prefix."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain, islice
from typing import TypeVar

from rules.refusal import Refusal

MAX_NAME = 50
# Normalising takes quadratic time in a run of combining marks, so no more than this is looked at.
_MAX_TYPED = 4 * MAX_NAME

T = TypeVar("T")

# These would turn round the text that follows a name.
_BIDI = "\u061c\u202a-\u202e\u2066-\u2069"
# Only Latin-style accents go: in other scripts a combining mark makes a different letter.
_IGNORED = re.compile(rf"[\s\u0300-\u036f\u200b-\u200f\u2060\ufeff{_BIDI}()'’_:-]+")


def fold(name: str) -> str:
    """The key under which two spellings of a name are the same."""
    return _folded(name[:_MAX_TYPED])


@lru_cache(maxsize=4096)  # a sheet's skills are looked up by name many times for one card
def _folded(name: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold())


def index(names: Iterable[str]) -> dict[str, str]:
    return {fold(name): name for name in names}


def tidy(name: str, what: str = "name") -> str:
    """A name fit to be saved: on one line, not blank and within the limit."""
    if len(name := name.strip()) <= _MAX_TYPED:
        name = " ".join(re.sub(f"[{_BIDI}]", "", name).replace("\0", " ").split())
    if len(name) > MAX_NAME:
        raise Refusal(f"The {what} “{name[:20]}…” is over {MAX_NAME} characters. Shorten it.")
    if not fold(name):
        raise Refusal(f"The {what} needs a letter or a digit in it.")
    return name


def find(typed: str, known: Mapping[str, T]) -> T | None:
    """The entry of `known`, keyed by folded name, that is `typed` or alone begins with it."""
    key = fold(typed)
    if key in known:
        return known[key]
    begun = {id(value): value for name, value in known.items() if key and name.startswith(key)}
    return next(iter(begun.values())) if len(begun) == 1 else None


def match(typed: str, known: Mapping[str, T], what: str, advice: str = "") -> T:
    """Like `find`, but refuses with the nearest entries, each shown through `str`."""
    found = find(typed, known)
    if found is not None:
        return found
    key = fold(typed)
    begun = [name for name in known if key and name.startswith(key)]
    near = begun[:5] or difflib.get_close_matches(key[:MAX_NAME], known, n=3)
    problem = f"More than one {what} begins with" if begun else f"There is no {what} called"
    names = " or ".join(dict.fromkeys(str(known[name]) for name in near))
    hint = f"Did you mean {names}?" if near else ""
    raise Refusal(
        " ".join(filter(None, [f"{problem} “{typed.strip()[:MAX_NAME]}”.", hint, advice]))
    )


def suggest(typed: str, known: Mapping[str, T], most: int = 25) -> list[T]:
    """Entries that begin with what was typed, then those that contain it."""
    key = fold(typed)
    begun = (value for name, value in known.items() if name.startswith(key))
    inside = (value for name, value in known.items() if key in name and not name.startswith(key))
    return list(islice(chain(begun, inside), most))
