"""Uploads within the limit, and downloads that can be uploaded again."""

import gzip
import re
import zlib
from typing import Any

import orjson

from bot.call import Upload
from bot.cards.card import Download
from bot.decoding import decode
from rules.refusal import Refusal

MAX_UPLOAD = 2**20
_MAX_UNPACKED = 8 * 2**20
_GZIP = b"\x1f\x8b"


async def fetch(upload: Upload) -> bytes:
    if upload.size > MAX_UPLOAD:
        raise Refusal("An upload can be at most 1 MB. Split the file, and send each part.")
    return await upload.read()


def text_of(data: bytes) -> str:
    if data.startswith(_GZIP):
        unpacker = zlib.decompressobj(wbits=31)
        try:
            data = unpacker.decompress(data, _MAX_UNPACKED)
        except zlib.error:
            data = b""
        if not unpacker.eof:
            raise Refusal("That packed file is damaged, or holds over 8 MB. Export it again.")
    return decode(data)


def json_file(title: str, content: Any) -> Download:
    """Packed if it would otherwise be too large to send back."""
    name = re.sub(r"[^A-Za-z0-9]+", "-", title).strip("-").lower() or "character"
    data = orjson.dumps(content, option=orjson.OPT_INDENT_2 | orjson.OPT_NON_STR_KEYS)
    if len(data) > MAX_UPLOAD:
        return Download(f"{name}.json.gz", gzip.compress(data, 6, mtime=0))
    return Download(f"{name}.json", data)
