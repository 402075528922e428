"""Uploads within the limit, and downloads that can be uploaded again."""

import gzip
import re
import zlib
from typing import TYPE_CHECKING, Any

import orjson

from bot.cards.card import Download
from bot.decoding import decode
from bot.transfer.limits import MAX_TEXT_FILE, MAX_UNPACKED, MB
from rules.refusal import Refusal

if TYPE_CHECKING:  # a worker has no use for the store, which this would bring in
    from bot.call import Upload

_GZIP = b"\x1f\x8b"


async def fetch(upload: "Upload", most: int = MAX_TEXT_FILE) -> bytes:
    if upload.size > most:
        raise too_large(most)
    return await upload.read()


def too_large(most: int) -> Refusal:
    return Refusal(f"Such a file can be at most {most // MB} MB. Split it, and send each part.")


def unpacked(data: bytes, most: int = MAX_UNPACKED) -> bytes:
    if not data.startswith(_GZIP):
        return data
    unpacker = zlib.decompressobj(wbits=31)
    try:
        data = unpacker.decompress(data, most + 1)
    except zlib.error:
        data = b""
    if len(data) > most or not unpacker.eof:
        raise Refusal(f"That packed file is damaged, or holds over {most // MB} MB. Pack it again.")
    return data


def text_of(data: bytes, locale: str | None = None) -> str:
    return decode(unpacked(data, MAX_TEXT_FILE), locale)


def as_json(content: Any) -> bytes:
    return orjson.dumps(content, option=orjson.OPT_INDENT_2 | orjson.OPT_NON_STR_KEYS)


def json_file(title: str, data: bytes) -> Download:
    """Packed if it is large."""
    name = re.sub(r"[^A-Za-z0-9]+", "-", title).strip("-").lower() or "character"
    if len(data) > MB:
        return Download(f"{name}.json.gz", gzip.compress(data, 6, mtime=0))
    return Download(f"{name}.json", data)
