"""TOML as people type it. Valid TOML is read as it stands, and only the rest is repaired."""

import re
import tomllib
from collections.abc import Container, Iterator

from rules.conflict.limits import key_of, quoted
from rules.refusal import Refusal

MAX_CHARACTERS = 40_000
_MAX_DOTS = 300  # tomllib takes quadratic time over a dotted key

_DOUBLE = str.maketrans(dict.fromkeys("“”„‟«»", '"'))
_SINGLE_QUOTED = re.compile(r"(^|[=\[,{])(\s*)‘(.*?)’(?=\s*(?:$|[,\]}#]))")
_CASED_BOOLEAN = re.compile(r"(?i)^([^\"'=]+=\s*)(true|false)(?=\s*(?:$|#))")
_DASHED_NUMBER = re.compile(r"^([^\"'=]+=\s*)[−–](?=\d)")
_ODD_SPACE = re.compile(r"[^\S\n]")
_TOKEN = re.compile(r""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*|[][{}"']""")
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


def parse(text: str, keys: Container[str]) -> dict[str, object]:
    """`keys` are the folded top-level keys: a line that opens with one is never a title."""
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"A deck is at most {MAX_CHARACTERS:,} characters. Shorten this one.")
    lines = re.split(r"\r\n?|\n", text.replace("\ufeff", "").rstrip("\x1a"))
    for number, line in enumerate(lines, 1):
        if line.count(".") > _MAX_DOTS:
            raise Refusal(f"Line {number} is too long. Split it over several lines.")
    faults = []
    for attempt in _attempts(lines, keys):
        try:
            return tomllib.loads("\n".join(attempt))
        except tomllib.TOMLDecodeError as fault:
            at = _POSITION.search(str(fault))
            number = int(at[1]) if at and at[1] else len(lines)
            faults.append((number, _POSITION.sub("", str(fault))[:100], attempt))
        except (RecursionError, ValueError):
            raise Refusal(
                "This file has a number too long, or brackets too deep, to read. "
                "Start from the template."
            ) from None
    # The attempt that got furthest has found the fault that no repair explains.
    number, cause, attempt = max(faults, key=lambda fault: fault[0])
    opened = _unclosed(attempt)
    if opened and opened[0] <= number:
        number, cause = opened[0], f"its {opened[1]} is never closed"
    line = lines[number - 1].strip()
    raise Refusal(
        f"Line {number}{f', {quoted(line)},' if line else ''} is not valid TOML: {cause}. "
        'Write each setting once, as key = value, with text in "quotes" and commas between the '
        "items of a [list]. The template has an example."
    )


def _unclosed(lines: list[str]) -> tuple[int, str] | None:
    """The line and sign of a bracket left open, which TOML notices only further down."""
    opened = []
    for number, line in enumerate(lines, 1):
        for token in (found[0] for found in _TOKEN.finditer(line)):
            if token in ("'", '"'):
                return None  # after a stray quote, there is no telling what is text
            if token in ("[", "{"):
                opened.append((number, token))
            elif token in ("]", "}") and opened:
                if opened[-1][1] + token not in ("[]", "{}"):
                    return opened[-1] if opened[-1][1] == "{" or len(opened) > 1 else None
                opened.pop()
    return opened[-1] if opened else None


def _attempts(lines: list[str], keys: Container[str]) -> Iterator[list[str]]:
    yield lines
    lines = _without_title([_tidy(line) for line in lines], keys)
    # Curly quotes beside straight ones are more likely part of the text than its ends.
    yield [line if '"' in line else _straighten(line) for line in lines]
    yield [_straighten(line) for line in lines]


def _tidy(line: str) -> str:
    line = _ODD_SPACE.sub(" ", line).replace("\u200b", "").strip()
    if line.startswith("```"):  # pasted from chat
        return ""
    line = _CASED_BOOLEAN.sub(lambda found: found[1] + found[2].lower(), line)
    return _DASHED_NUMBER.sub(r"\1-", line)


def _straighten(line: str) -> str:
    straight = line.translate(_DOUBLE)
    if '"' in straight or line.count("‘") > _MAX_DOTS:
        return straight
    return _SINGLE_QUOTED.sub(r'\1\2"\3"', line)


def _without_title(lines: list[str], keys: Container[str]) -> list[str]:
    """Blank the prose above the first setting, so that line numbers stay true."""
    for index, line in enumerate(lines):
        if not line or line.startswith("#"):
            continue
        first_word = re.split(r"[\s:]", line, maxsplit=1)[0]
        if "=" in line or line.startswith("[") or key_of(first_word) in keys:
            return [""] * index + lines[index:]
    return lines
