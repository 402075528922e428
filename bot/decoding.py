"""Turning a file's bytes into text, however it was saved."""

import re

from bs4.dammit import UnicodeDammit

from rules.refusal import Refusal

# What Windows saves "plain text" in, by Discord's locale. Short files defeat detection.
_CODE_PAGES = {
    **dict.fromkeys(("cs", "hr", "hu", "pl", "ro"), "cp1250"),
    **dict.fromkeys(("bg", "ru", "uk"), "cp1251"),
    "el": "cp1253",
    "tr": "cp1254",
    "lt": "cp1257",
    "vi": "cp1258",
    "th": "cp874",
    "ja": "cp932",
    "ko": "cp949",
    "zh-CN": "gbk",
    "zh-TW": "cp950",
}


def decode(data: bytes, locale: str | None = None) -> str:
    encodings = ["utf-8", _CODE_PAGES.get(locale or "", "cp1252")]
    decoded = UnicodeDammit(data, user_encodings=encodings)
    text = decoded.unicode_markup or ""
    if re.search(r"[\0-\x08]", text) or (text and decoded.contains_replacement_characters):
        raise Refusal("That file is not plain text. Save it as text or CSV, in UTF-8.")
    return text
