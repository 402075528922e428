"""Turning a file's bytes into text, however it was saved."""

from rules.refusal import Refusal

# Among all the world's encodings, a short file with one accent is a coin toss.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def decode(data: bytes) -> str:
    import chardet  # here, since most runs of the bot never need it

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, no_match_encoding=None
    )
    refusal = Refusal("That file is not plain text. Save it as text or CSV, in UTF-8.")
    if found["encoding"] is None:
        raise refusal
    try:
        return data.decode(found["encoding"])
    except UnicodeError:  # cut off or damaged
        raise refusal from None
