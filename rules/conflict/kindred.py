"""What a sheet may have, under a name of its own, for a skill that a deck asks for."""

import re

from rules.d20.sheet import Sheet, as_stat, family, skill_key

_ATTACK = re.compile(
    r"(?i)(?:(?:melee|ranged|weapon|spell|unarmed) )*(?:attacks?|atk|to[ -]?hit)"
    r"(?: bonus| modifier| roll)?"
)
_RANGED = re.compile(
    r"(?i)ranged|spell|throw|bow\b|sling|dart|javelin|shuriken|gun\b|pistol|rifle|musket|bolt|\bray"
)


def kindred(sheet: Sheet, skill: str) -> dict[str, int]:
    """Modifiers by name: of the skill's fields, and for Melee or Ranged of the attacks."""
    key = skill_key(skill)
    fields = (each.name for each in sheet.skills if family(each.name) != each.name)
    found = {name: sheet.modifier(name) for name in fields if skill_key(family(name)) == key}
    if key not in ("melee", "ranged"):
        return found
    attacks = {s.name: sheet.modifier(s.name) for s in sheet.skills if _ATTACK.fullmatch(s.name)}
    attacks |= {each.name: each.to_hit for each in sheet.attacks if each.to_hit is not None}
    ranged = key == "ranged"
    return found | {name: n for name, n in attacks.items() if bool(_RANGED.search(name)) == ranged}


def is_trained(sheet: Sheet, skill: str) -> bool:
    """Whether the sheet has the skill under any name. Nobody is untrained in a stat."""
    listed = any(skill_key(each.name) == skill_key(skill) for each in sheet.skills)
    return listed or bool(as_stat(skill) or sheet.stand_in(skill) or kindred(sheet, skill))
