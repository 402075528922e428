"""Other dice rollers' notation, and how to say the same here."""

import re

_PRIVATE = "To roll in private, use the hidden option."
_EXPLODE = "To explode dice, write 3d6! or 3d6!>=5."
_SORT = "Dice are always shown in full, in the order rolled."

# Words after a roll that would otherwise pass for its label.
_FLAGS = (
    (r"p\b(?![.'’])|(?:private|hidden|gm|gmroll|whisper)$", _PRIVATE),
    (r"ie\b|(?:explode|exploding)$", _EXPLODE),
    (r"ir\b", "To reroll, write 4d6r1."),
    (r"(?:s|sa|sd|ul|nr)$", _SORT),
    (r"a$", "For advantage, write d20 adv."),
)
_NOTATION = (
    (r"^/?(?:r|roll|gmroll) |^!(?:r|roll) |\[\[", "Type the dice alone, as in d20+5."),
    (r"d ?[{\[]", "Dice with faces of your own are not supported."),
    (r"[{}]", "Groups in braces are not supported. Roll them apart, as in 2d6; 3d4."),
    (r"^\+[0-9]*d20", "For advantage, write d20 adv."),
    (r"[<>=][0-9]+ ?(?:!|k|r|d[hl])", "Put the count last, as in 2d10!t8."),
    (r"!p|[0-9]p(?![hl])", "Penetrating dice are not supported. " + _EXPLODE),
    (r"(?<=[0-9]) ?(?:ie|xo?(?![ (]*[0-9a-z])|!o)", _EXPLODE),
    (
        r"(?<=[0-9]) ?c[sf](?![a-z])",
        "To count dice, write 6d10t7. Critical ranges are not supported.",
    ),
    (
        r"(?<=[0-9]) ?f[<>=]*[0-9]",
        "Subtracting failures is not supported. 6d10t7 counts successes.",
    ),
    (r"(?<=[0-9])(?:mi|ma|min|max)[0-9]", "A least or greatest face is not supported."),
    (r"(?<=[0-9])(?:s|sa|sd)(?![a-z])", "Sorting is not supported. " + _SORT),
    (
        r"(?<=[0-9])(?:b|w|h|l)[0-9]|-[lh]$|[0-9] (?:keep|drop) ",
        "To keep or drop dice, write 4d6kh3 or 4d6dl1.",
    ),
    (
        r"\b(?:floor|ceil|round|abs|min|max) ?\(",
        "Functions are not supported. Division rounds down.",
    ),
    (r"\^|\*\*|(?<!d)%", "Powers and remainders are not supported."),
    (r"\) ?d[0-9]|d ?\(", "The numbers of dice and sides must be plain, as in 3d6."),
    (r"[@$]", "Name a value on the sheet plainly, as in d20+Stealth."),
)


def flag_advice(words: str) -> str | None:
    """For words after a roll that are an instruction elsewhere."""
    return next((advice for flag, advice in _FLAGS if re.match(flag, words.strip())), None)


def notation_advice(line: str) -> str | None:
    """For a line that could not be read, if it is recognisably another roller's."""
    notation = re.split(r"(?<![0-9])#|#(?! ?[0-9d(])", line)[0]
    return next((advice for mark, advice in _NOTATION if re.search(mark, notation)), None)


def may_mean_explode(sides: int, factor: int) -> bool:
    """Whether the x of 5d10x10 could name a top face that explodes."""
    return max(4, sides - 2) <= factor <= sides
