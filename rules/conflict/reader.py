"""A deck from TOML. Whatever a deck leaves out, it borrows from the standard one."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from functools import cache
from importlib.resources import files
from typing import Any

from rules import names
from rules.conflict import limits, loose_toml
from rules.conflict.deck import Deck
from rules.conflict.limits import key_of, quoted, texts
from rules.conflict.maneuver import Maneuver
from rules.d20.sheet import standard_skills
from rules.refusal import Refusal

FORMAT = 1

_Table = dict[str, Any]

_BORROWED = ("skills", "types", "chart_modifier", "divisor", "twist_cost", "twists")
_OWN = ("format", "kind", "aliases", "description", "roles", "closes_from")
_DECK_KEYS = (*_OWN, *_BORROWED, "chart", "maneuvers")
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
    listed = deck.pop("maneuvers", None)
    entries = _entries(listed)
    _require(deck, "kind")
    types = _index(deck["types"], limits.TYPES, "types")
    roles = _index(deck.get("roles", ()), range(3), "roles")
    deck["skills"], deck["type_skills"] = _skills_by_type(deck["skills"], types)
    deck["beats"] = _chart(deck.pop("chart", None), types)
    if listed is None and not names.index(standard().types).keys() <= types.keys():
        raise Refusal(
            "A deck with its own types needs its own maneuvers, since the standard ones are "
            f"{', '.join(standard().types)}. Add each under a line that says [[maneuvers]]."
        )
    maneuvers = tuple(_maneuver(n, entry, types, roles) for n, entry in enumerate(entries, 1))
    return Deck(**deck, maneuvers=maneuvers)


def _index(value: object, allowed: range, key: str) -> dict[str, str]:
    listed = texts(value, key)
    limits.count(len(listed), allowed, key)
    return {key_of(name): name for name in listed}


def _keyed(table: _Table, keys: Sequence[str]) -> _Table:
    """Keys match in any letter case. An unknown key is refused, since it is usually a typo."""
    known, values = names.index(keys), {}
    for typed, value in table.items():
        folded = key_of(typed)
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
        if key_of(key) == "format" and limits.unquoted(value) != FORMAT:
            raise Refusal(
                f"format: this Leadline reads only format = {FORMAT}. "
                "Update the bot, or start from the template."
            )


def _check_not_misplaced(table: _Table, heading: str) -> None:
    """TOML gives a key to the heading above it, which surprises anyone new to it."""
    whole_deck = names.index(_DECK_KEYS).keys() - {"description"}
    for key in table:
        if key_of(key) in whole_deck:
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


def _skills_by_type(
    value: object, types: Mapping[str, str]
) -> tuple[tuple[str, ...], tuple[tuple[str, tuple[str, ...]], ...]]:
    """All the skills, and those of each type if they are given so."""
    if not isinstance(value, dict):
        return _skills(value, "skills"), ()
    by_type = tuple(
        (type_, tuple(dict.fromkeys(_skills(listed, f"skills: {quoted(type_)}"))))
        for type_, listed in _by_type(value, types, "skills")
    )
    # Where types spell one skill differently, the first spelling stands for all.
    spelt = {key_of(name): name for _, listed in reversed(by_type) for name in listed}
    by_type = tuple((t, tuple(_spell(name, spelt) for name in listed)) for t, listed in by_type)
    return tuple(dict.fromkeys(name for _, listed in by_type for name in listed)), by_type


def _skills(value: object, key: str) -> tuple[str, ...]:
    listed = texts(value, key)
    if len(listed) == 1 and "(" not in listed[0]:  # "Ride, Drive" is two skills
        listed = tuple(listed[0].split(","))
    limits.count(len(listed), limits.SKILLS, key)
    return tuple(standard_skills().get(key_of(name), name) for name in listed)


def _by_type(table: _Table, types: Mapping[str, str], key: str) -> list[tuple[str, object]]:
    """The entries of a table whose keys are types."""
    _check_not_misplaced({k: v for k, v in table.items() if key_of(k) not in types}, f"[{key}]")
    limits.count(len(table), range(limits.TYPES.stop), f"types in its {key}")
    return [(_spell(name, types), value) for name, value in table.items()]


def _spell(name: str, known: Mapping[str, str]) -> str:
    return " ".join(known.get(key_of(name), name).split())


def _chart(chart: object, types: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    if chart is None and names.index(standard().types).keys() == types.keys():
        chart = dict(standard().beats)
    if not isinstance(chart, dict):
        problem = "is missing. Write it" if chart is None else "must be written"
        raise Refusal(f'chart {problem} like chart = {{ Force = "Guile", Guile = "Guard" }}.')
    beats = [
        (better, worse)
        for better, beaten in _by_type(chart, types, "chart")
        for worse in texts(beaten, f"chart: {quoted(better)}")
    ]
    limits.count(len(beats), range(limits.TYPES[-1] ** 2), "pairs in its chart")
    return tuple((better, _spell(worse, types)) for better, worse in beats)


def _maneuver(
    number: int, table: _Table, types: Mapping[str, str], roles: Mapping[str, str]
) -> Maneuver:
    entry = table
    try:
        entry = _keyed(table, _MANEUVER_KEYS)
        if "like" in entry:
            model, typed = _model(entry.pop("like")), "type" in entry
            entry = asdict(model) | entry
            if not typed and key_of(model.type) not in types:
                raise Refusal(
                    f'like = "{model.name}" makes it {model.type}, a type that this deck lacks. '
                    f"Add type = {quoted(next(iter(types.values())))}, or another of your own."
                )
        _require(entry, "name", "type")
        for key, known in ("type", types), ("role", roles):
            if isinstance(entry.get(key), str):
                entry[key] = _spell(entry[key], known)
        return Maneuver(**entry)
    except Refusal as refusal:
        name = entry.get("name")
        where = quoted(name) if isinstance(name, str) else number
        raise Refusal(f"Maneuver {where}: {refusal}") from None


def _model(like: object) -> Maneuver:
    if isinstance(like, str) and (found := standard().by_name.get(key_of(like))):
        return found
    known = ", ".join(map(str, standard().maneuvers))
    raise Refusal(f"like must name a standard maneuver: {known}.")
