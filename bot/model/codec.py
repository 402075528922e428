"""Turning values into the JSON that is stored, and back."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter

T = TypeVar("T")

# Set on every stored root. Nested dataclasses inherit it.
STRICT = ConfigDict(extra="forbid")


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(shape: type[T], value: T, **options: Any) -> str:
    """Every field is written, so what is stored does not depend on any default."""
    return adapter(shape).dump_json(value, **options).decode()


def load(shape: type[T], text: str) -> T:
    value: T = adapter(shape).validate_json(text)
    return value
