"""A deck from TOML. Whatever a deck leaves out, it borrows from the standard one."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from functools import cache
from importlib.resources import files
from typing import Any

from rules import names
from rules.conflict import limits, loose_toml
from rules.conflict.deck import Deck, Maneuver
from rules.conflict.limits import quoted, texts
from rules.d20.sheet import standard_skills
from rules.refusal import Refusal

FORMAT = 1

_Table = dict[str, Any]

_BORROWED = ("skills", "types", "chart_modifier", "divisor", "twist_cost", "twists")
_DECK_KEYS = ("format", "kind", "aliases", "description", *_BORROWED, "chart", "maneuvers")
_MANEUVER_KEYS = ("like", *(each.name for each in fields(Maneuver)))
_SPELLINGS = {"maneuver": "maneuvers", "manoeuvre": "maneuvers", "manoeuvres": "maneuvers"}


def read_deck(text: str) -> Deck:
    """Any text gives a deck or a refusal."""
    return _read(text, {key: getattr(standard(), key) for key in _BORROWED})


@cache
def standard() -> Deck:
    return _read((files("rules.conflict") / "decks" / "standard.toml").read_text("utf-8"), {})


def _read(text: str, borrowed: _Table) -> Deck:
    document = loose_toml.parse(text, names.index(_DECK_KEYS))
    _check_format(document)
    deck = {"description": "", **borrowed, **_keyed(document, _DECK_KEYS)}
    deck.pop("format", None)
    entries = _entries(deck.pop("maneuvers", None))
    _require(deck, "kind")
    types = names.index(texts(deck["types"], "types"))
    deck["skills"] = _skills(texts(deck["skills"], "skills"))
    deck["beats"] = _chart(deck.pop("chart", None), types)
    maneuvers = tuple(_maneuver(n, entry, types) for n, entry in enumerate(entries, 1))
    return Deck(**deck, maneuvers=maneuvers)


def _keyed(table: _Table, keys: Sequence[str]) -> _Table:
    """Keys match in any letter case. An unknown key is refused, since it is usually a typo."""
    known, values = names.index(keys), {}
    for typed, value in table.items():
        folded = names.fold(typed)
        key = known.get(_SPELLINGS.get(folded, folded))
        if key is None:
            near = difflib.get_close_matches(folded[: names.MAX_NAME], known, n=1)
            hint = f"Did you mean {known[near[0]]}?" if near else f"Use {', '.join(keys)}."
            raise Refusal(f"{quoted(typed)} is not a key. {hint}")
        if key in values:
            raise Refusal(f"{key} is written in two ways. Keep one spelling.")
        values[key] = value
    return values


def _require(table: _Table, *keys: str) -> None:
    for key in keys:
        if key not in table:
            raise Refusal(f"{key} is missing. Add {key} = …, as in the template.")


def _check_format(document: _Table) -> None:
    """Comes first, because a later format may have keys that this one lacks."""
    for key, value in document.items():
        if names.fold(key) == "format" and limits.unquoted(value) != FORMAT:
            raise Refusal(
                f"format: this Leadline reads only format = {FORMAT}. "
                "Update the bot, or start from the template."
            )


def _check_not_misplaced(table: _Table, heading: str) -> None:
    """TOML gives a key to the heading above it, which surprises anyone new to it."""
    for key in table:
        folded = names.fold(key)
        if folded != "description" and folded in names.index(_DECK_KEYS):
            raise Refusal(
                f"{quoted(key)} belongs to the whole deck, but stands under {heading}. "
                "Move it above the first heading in square brackets."
            )


def _entries(entries: object) -> list[_Table]:
    if entries is None:
        return [{"like": each.name} for each in standard().maneuvers]
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise Refusal("maneuvers must each begin with a line that says [[maneuvers]].")
    limits.count(len(entries), limits.MANEUVERS, "maneuvers")
    for entry in entries:
        _check_not_misplaced(entry, "[[maneuvers]]")
    return entries


def _skills(listed: tuple[str, ...]) -> tuple[str, ...]:
    if len(listed) == 1 and "(" not in listed[0]:  # "Ride, Drive" is two skills
        listed = tuple(listed[0].split(","))
    return tuple(standard_skills().get(names.fold(name), name) for name in listed)


def _spell(name: str, known: Mapping[str, str]) -> str:
    return " ".join(known.get(names.fold(name), name).split())


def _chart(chart: object, types: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    if chart is None and names.index(standard().types).keys() == types.keys():
        chart = dict(standard().beats)
    if not isinstance(chart, dict):
        problem = "is missing. Write it" if chart is None else "must be written"
        raise Refusal(f'chart {problem} like chart = {{ Force = "Guile", Guile = "Guard" }}.')
    _check_not_misplaced({k: v for k, v in chart.items() if names.fold(k) not in types}, "[chart]")
    return tuple(
        (_spell(better, types), _spell(worse, types))
        for better, beaten in chart.items()
        for worse in texts(beaten, f"chart: {quoted(better)}")
    )


def _maneuver(number: int, table: _Table, types: Mapping[str, str]) -> Maneuver:
    entry = table
    try:
        entry = _keyed(table, _MANEUVER_KEYS)
        if "like" in entry:
            entry = asdict(_model(entry.pop("like"))) | entry
        _require(entry, "name", "type")
        if isinstance(entry["type"], str):
            entry["type"] = _spell(entry["type"], types)
        return Maneuver(**entry)
    except Refusal as refusal:
        name = entry.get("name")
        where = quoted(name) if isinstance(name, str) else number
        raise Refusal(f"Maneuver {where}: {refusal}") from None


def _model(like: object) -> Maneuver:
    if isinstance(like, str) and (found := standard().by_name.get(names.fold(like))):
        return found
    known = ", ".join(map(str, standard().maneuvers))
    raise Refusal(f"like must name a standard maneuver: {known}.")
