"""The characters that people type: evening them out, and quoting them back in messages."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from rules.refusal import Refusal

MAX_TEXT = 30_000  # room for the fullest sheet, or a stat block with its description

QUOTED = r'"(?:[^"\n]|""){1,200}+"|“[^“”\n]{1,200}”'
DASHES = "-‐‑‒–—―−﹣"


@cache
def _plain_forms() -> dict[int, str]:
    # Not NFKC: it turns a footnote's ¹ into a digit, and is quadratic in combining marks.
    wide = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F) if code != 0xFF02}
    controls = {code: " " for code in (*range(32), 127) if code != ord("\n")}
    unseen = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad`"), "")
    return wide | controls | unseen | {ord("、"): ",", ord("،"): ",", ord("。"): "."}


def even_out(text: str) -> str:
    """One kind of line end, space, minus and digit. What stands in quotes is left as it is."""

    def even(piece: str) -> str:
        piece = piece.translate(_plain_forms()).replace("**", "")
        return re.sub(rf"[{DASHES}](?= ?\d)", "-", re.sub(r"[^\S\n]+", " ", piece))

    return outside_quotes("\n".join(text.splitlines()), even)


def outside_quotes(text: str, change: Callable[[str], str]) -> str:
    pieces = re.split(f"({QUOTED})", text)
    pieces[::2] = map(change, pieces[::2])
    return "".join(pieces)


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def unquote(text: str) -> str | None:
    """What is inside the quotes, or None if the text is not in quotes."""
    if text[:1] not in '"“' or not re.fullmatch(QUOTED, text):
        return None
    return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]


def is_blank(text: str) -> bool:
    """Whether this is one of the ways to write "nothing here"."""
    return text.strip(DASHES + " :.").lower() in {"", "none", "n/a", "na", "null"}


def show(text: str, most: int = 40) -> str:
    """Someone's text, short and printable, in quotation marks."""
    text = " ".join(text.split(maxsplit=most))
    seen = "".join(letter if letter.isprintable() else "\ufffd" for letter in text[:most])
    return f"“{seen}{'…' if len(text) > most else ''}”"


def show_all(texts: Iterable[str], most: int = 8) -> str:
    distinct = list(dict.fromkeys(texts))
    rest = f" and {len(distinct) - most} more" if len(distinct) > most else ""
    return ", ".join(show(text, 30) for text in distinct[:most]) + rest


def refuse_all(problems: list[str]) -> Refusal:
    """As many of the problems as fit in a short message, so that one correction is enough."""
    shown = problems[:1]
    for problem in problems[1:]:
        if sum(map(len, shown)) + len(problem) > 540:
            return Refusal("\n".join([*shown, "There are more problems after these."]))
        shown.append(problem)
    return Refusal("\n".join(shown))
