"""What an edit does to a character, in plain words."""

from bot.cards.counters import amount
from bot.model.characters.character import Character
from rules.d20.sheet import STATS, Skill
from rules.d20.sheet import Sheet as D20Sheet
from rules.rolling import signed
from rules.xia.sheet import POOL_NAMES
from rules.xia.sheet import Sheet as XiaSheet

_Entries = dict[tuple[str, str], str]
"""Each value on a sheet, by its section and name."""


def differences(before: Character, after: Character) -> list[str]:
    """Such as `DEX 16 → 18`, `added Stealth +7` and `removed Climb`."""
    found = [f"renamed from {before} to {after}"] if before.name != after.name else []
    if before.system != after.system:
        return [*found, f"now a {'Xia' if after.system == 'xia' else 'd20'} character"]
    old, new = _entries(before), _entries(after)
    for key, value in new.items():
        if key not in old:
            found.append(f"added {key[1]} {value}".strip())
        elif old[key] != value:
            found.append(f"{key[1]} {old[key]} → {value}")
    return found + [f"removed {name}" for section, name in old if (section, name) not in new]


def _entries(character: Character) -> _Entries:
    sheet = character.sheet
    written = _d20(sheet) if isinstance(sheet, D20Sheet) else _xia(sheet)
    return written | {("counter", each.name): amount(each) for each in character.own_counters}


def _d20(sheet: D20Sheet) -> _Entries:
    entries: _Entries = {}
    for stat in STATS:
        if held := sheet.stats.get(stat):
            entries["stat", stat] = signed(held.bonus) if held.score is None else str(held.score)
    if sheet.defense is not None:
        entries["stat", "Defense"] = str(sheet.defense)
    entries |= {("skill", skill.name): _skill(skill) for skill in sheet.skills}
    return entries | {("attack", attack.name): attack.dice for attack in sheet.attacks}


def _skill(skill: Skill) -> str:
    ranks = f"{skill.ranks} {'rank' if skill.ranks == 1 else 'ranks'}"
    words = [
        ranks if skill.total is None else signed(skill.total),
        f"{signed(skill.misc)} misc" if skill.misc else "",
        f"({skill.stat})" if skill.stat else "",
    ]
    return " ".join(filter(None, words))


def _xia(sheet: XiaSheet) -> _Entries:
    return {
        **{("trait", name.title()): str(value) for name, value in sheet.traits.items()},
        **{("trigram", sheet.name_of(name)): str(value) for name, value in sheet.trigrams.items()},
        **{("pool", POOL_NAMES[name]): str(size) for name, size in sheet.stated.items()},
        **{("specialty", f"the specialty {name}"): "" for name in sheet.specialties},
        **{("secret", f"the secret {name}"): "" for name in sheet.secrets},
    }
