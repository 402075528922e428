"""A deck from TOML. Whatever a deck leaves out, it borrows from the standard one."""

from collections.abc import Mapping
from dataclasses import fields as dataclass_fields
from functools import cache
from importlib.resources import files

from rules import names
from rules.conflict import limits, loose_toml
from rules.conflict.deck import Deck, Maneuver
from rules.conflict.fields import Fields, texts
from rules.conflict.limits import quoted
from rules.d20.sheet import standard_skills
from rules.refusal import Refusal

FORMAT = 1

_DECK_KEYS = (
    "format",
    "kind",
    "aliases",
    "description",
    "skills",
    "types",
    "chart",
    "chart_modifier",
    "divisor",
    "twist_cost",
    "twists",
    "maneuvers",
)


def read_deck(text: str) -> Deck:
    """Any text gives a deck or a refusal."""
    return _read(text, standard())


@cache
def standard() -> Deck:
    return _read((files("rules.conflict") / "decks" / "standard.toml").read_text("utf-8"), None)


def _read(text: str, base: Deck | None) -> Deck:
    document = loose_toml.parse(text, names.index(_DECK_KEYS))
    _check_format(document)
    deck = Fields(document, _DECK_KEYS)
    entries = deck.tables("maneuvers") if "maneuvers" in deck or not base else None
    for entry in entries or ():
        _check_not_misplaced(entry, "[[maneuvers]]")
    kind = deck.text("kind")
    types = deck.texts("types", base.types if base else None)
    limits.count(types, limits.TYPES, "types")
    spelled = names.index(types)
    if entries is None:
        entries = [{"like": each.name} for each in standard().maneuvers]
    limits.count(entries, limits.MANEUVERS, "maneuvers")
    return Deck(
        kind=kind,
        aliases=deck.texts("aliases", ()),
        description=deck.text("description", ""),
        skills=_skills(deck.texts("skills", base.skills if base else None)),
        types=types,
        beats=_chart(deck, spelled, base),
        chart_modifier=deck.number("chart_modifier", base.chart_modifier if base else None),
        divisor=deck.number("divisor", base.divisor if base else None),
        maneuvers=tuple(_maneuver(n, entry, spelled) for n, entry in enumerate(entries, 1)),
        twists=deck.texts("twists", base.twists if base else None),
        twist_cost=deck.number("twist_cost", base.twist_cost if base else None),
    )


def _check_format(document: Mapping[str, object]) -> None:
    """Comes first, because a later format may have keys that this one lacks."""
    version = {key: value for key, value in document.items() if names.fold(key) == "format"}
    if Fields(version, ["format"]).number("format", FORMAT) != FORMAT:
        raise Refusal(
            f"format: this Leadline reads only format = {FORMAT}. "
            "Update the bot, or start from /deck template."
        )


def _check_not_misplaced(table: Mapping[str, object], heading: str) -> None:
    """TOML gives a key to the heading above it, which surprises anyone new to it."""
    for key in table:
        folded = names.fold(key)
        if folded != "description" and folded in names.index(_DECK_KEYS):
            raise Refusal(
                f"{quoted(key)} belongs to the whole deck, but stands under {heading}. "
                "Move it above the first heading in square brackets."
            )


def _skills(listed: tuple[str, ...]) -> tuple[str, ...]:
    if len(listed) == 1 and "(" not in listed[0]:  # "Ride, Drive" is two skills
        listed = tuple(name.strip() for name in listed[0].split(","))
    return tuple(standard_skills().get(names.fold(name), name) for name in listed)


def _spell(name: str, types: Mapping[str, str]) -> str:
    return types.get(names.fold(name), name.strip())


def _chart(
    deck: Fields, types: Mapping[str, str], base: Deck | None
) -> tuple[tuple[str, str], ...]:
    if "chart" not in deck and base and names.index(base.types).keys() == types.keys():
        return tuple((_spell(better, types), _spell(worse, types)) for better, worse in base.beats)
    chart = deck.table("chart", 'chart = { Force = "Guile", Guile = "Guard", Guard = "Force" }')
    _check_not_misplaced({k: v for k, v in chart.items() if names.fold(k) not in types}, "[chart]")
    return tuple(
        (_spell(better, types), _spell(worse, types))
        for better, beaten in chart.items()
        for worse in texts(beaten, f"chart: {quoted(better)}")
    )


def _maneuver(number: int, table: Mapping[str, object], types: Mapping[str, str]) -> Maneuver:
    name = next((value for key, value in table.items() if names.fold(key) == "name"), None)
    where = f"Maneuver {quoted(name) if isinstance(name, str) else number}: "
    entry = Fields(table, ["like", *(each.name for each in dataclass_fields(Maneuver))], where)
    like = Maneuver("", "")
    if "like" in entry:
        found = standard().by_name.get(names.fold(entry.text("like")))
        if found is None:
            known = ", ".join(map(str, standard().maneuvers))
            raise entry.fault("like", f"must name a standard maneuver: {known}")
        like = found
    return Maneuver(
        name=entry.text("name", like.name or None),
        type=_spell(entry.text("type", like.type or None), types),
        description=entry.text("description", like.description),
        swing=entry.number("swing", like.swing),
        finisher=entry.flag("finisher", like.finisher),
        check=entry.number("check", like.check),
        next_check=entry.number("next_check", like.next_check),
        twist=entry.flag("twist", like.twist),
        switches_skill=entry.flag("switches_skill", like.switches_skill),
        negates_chart=entry.flag("negates_chart", like.negates_chart),
        negates_penalties=entry.flag("negates_penalties", like.negates_penalties),
    )
