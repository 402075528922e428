"""Finding a character by what someone typed."""

import re
from collections.abc import Mapping

from bot.model.characters.character import Character
from rules import names
from rules.refusal import Refusal

_NUMBERED = re.compile(r"(.*\D)([1-9][0-9]?)")


def find(typed: str, known: Mapping[str, Character]) -> Character | None:
    """By the beginning of the name, or of any word of it. `known` is by folded name."""
    if found := names.find(typed, known):
        return found
    found_by_word = by_word(typed, known)
    return found_by_word[0] if len(found_by_word) == 1 else None


def match(typed: str, known: Mapping[str, Character], advice: str) -> Character:
    """Like `find`, but refuses with the reason."""
    if found := find(typed, known):
        return found
    if several := by_word(typed, known):
        raise Refusal(f"“{typed}” could be {' or '.join(map(str, several[:5]))}. Say which.")
    if copy := copy_of(typed, known):
        raise Refusal(
            f"A numbered {copy[0]} has no sheet of its own. Its hit points and conditions are on "
            "its scene's card, which has buttons to change them."
        )
    return names.match(typed, known, "character", advice)


def by_word(typed: str, known: Mapping[str, Character]) -> list[Character]:
    key = names.fold(typed)
    return [
        each for name, each in known.items() if key and key in name and has_word(each.name, key)
    ]


def copy_of(typed: str, known: Mapping[str, Character]) -> tuple[Character, int] | None:
    """The NPC and the number in `Guard 2`, unless someone is saved under just that name."""
    key = names.fold(typed)
    numbered = None if key in known else _NUMBERED.fullmatch(key)
    held = known.get(numbered[1]) if numbered else None
    return (held, int(numbered[2])) if numbered and held and held.npc else None


def has_word(name: str, key: str) -> bool:
    """Whether the name goes on like this from the start of one of its words."""
    words = name.split()
    return any(names.fold("".join(words[start:])).startswith(key) for start in range(len(words)))
