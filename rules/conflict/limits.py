"""The bounds on a deck, which keep its cards within Discord's limits and its odds quick.

Each is a pydantic type whose refusal names the key and says what it takes.
"""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, TypeAdapter, ValidationError, ValidationInfo

from rules import names
from rules.refusal import Refusal

MANEUVERS = range(2, 26)
TYPES = range(1, 7)
SKILLS = range(1, 13)
NEXT_CHECK = range(-5, 6)
MAX_EFFECT = 79
MAX_CARRIES = 40  # ways that modifiers can be carried into a round; the standard deck has 12
MAX_WORK = 120_000  # carries × pairs of maneuvers × passes over them; the standard takes 14,000
MAX_TYPED = 200  # characters of a key or a name that are looked at, before it is normalised

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def quoted(text: str) -> str:
    """A GM's words, cut down to fit in a refusal."""
    text = _UNPRINTABLE.sub("?", text[: names.MAX_NAME + 1])
    return f"“{text}”" if len(text) <= names.MAX_NAME else f"“{text[:-1]}…”"


def key_of(typed: str) -> str:
    return names.fold(typed.strip()[:MAX_TYPED])


def number(value: object, allowed: range, key: str | None) -> None:
    if isinstance(value, bool) or value not in allowed:
        raise Refusal(f"{key} must be a whole number from {allowed[0]} to {allowed[-1]}.")


def count(size: int, allowed: range, key: str | None) -> None:
    if size not in allowed:
        raise Refusal(
            f"A deck needs from {allowed[0]} to {allowed[-1]} {key}, and this has {size}."
        )


def distinct_names(values: Iterable[str], key: str) -> None:
    seen = set()
    for value in values:
        folded = names.fold(value)
        if not folded:
            raise Refusal(f"{key}: a name is blank. Give it a letter or a digit.")
        if folded in seen:
            raise Refusal(f"{key}: {quoted(value)} is there twice. Rename or remove one.")
        seen.add(folded)


def _expecting(
    shape: Any, expected: str, tidy: Callable[[str], str] = str.strip
) -> BeforeValidator:
    adapter: TypeAdapter[object] = TypeAdapter(shape)

    def check(value: object, info: ValidationInfo) -> object:
        try:
            return adapter.validate_python(tidy(value) if isinstance(value, str) else value)
        except ValidationError:
            raise Refusal(f"{info.field_name} must be {expected}.") from None

    return BeforeValidator(check)


def unquoted(value: object) -> object:
    """A whole number in quotes is that number."""
    if isinstance(value, str) and re.fullmatch(r"[-+−]?[0-9]{1,9}", value.strip()):
        return int(value.strip().replace("−", "-"))
    return value


def whole(allowed: range) -> BeforeValidator:
    def check(value: object, info: ValidationInfo) -> object:
        value = unquoted(value)
        number(value, allowed, info.field_name)
        return value

    return BeforeValidator(check)


def up_to(most: int) -> AfterValidator:
    def check(value: str, info: ValidationInfo) -> str:
        value = " ".join(value.split())
        where = f"{info.field_name}: {quoted(value)}"
        if len(value) > most:
            raise Refusal(f"{where} is over {most} characters. Shorten it.")
        if _UNPRINTABLE.search(value):
            raise Refusal(f"{where} has an unprintable character. Remove it.")
        return value

    return AfterValidator(check)


def texts(value: object, key: str | None) -> tuple[str, ...]:
    """A list of texts. One text alone is a list of one."""
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
        raise Refusal(f'{key} must be a list of texts, like ["One", "Two"].')
    return tuple(items)


def listing(allowed: range) -> BeforeValidator:
    def check(value: object, info: ValidationInfo) -> tuple[str, ...]:
        items = texts(value, info.field_name)
        count(len(items), allowed, info.field_name)
        return items

    return BeforeValidator(check)


Flag = Annotated[bool, _expecting(bool, "true or false")]
_Place = Literal["", "ahead", "behind"]
When = Annotated[_Place, _expecting(_Place, '"ahead" or "behind"', key_of)]
_Quoted = Annotated[str, _expecting(str, 'text in "quotes"')]
TypeName = Annotated[_Quoted, up_to(16)]
Name = Annotated[_Quoted, up_to(names.MAX_NAME)]
Skills = Annotated[tuple[Name, ...], listing(SKILLS)]
Line = Annotated[_Quoted, up_to(100)]
Text = Annotated[_Quoted, up_to(200)]
