"""Turning a file's bytes into text, however it was saved."""

import re

from rules.refusal import Refusal


def decode(data: bytes) -> str:
    if not data.strip(b"\xef\xbb\xbf\xfe\xff"):  # the library takes an empty file for a failure
        return ""
    # Statistical detectors misread short files, or hold tens of megabytes of models. This one
    # follows a byte order mark and otherwise tries the encodings in order.
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup
    if text is None or decoded.contains_replacement_characters or re.search(r"[\0-\x08]", text):
        raise Refusal("That file is not plain text. Save it as text or CSV, in UTF-8.")
    return text
