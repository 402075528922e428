"""The `.env` file, however it was saved."""

import io
from pathlib import Path

from dotenv import set_key
from dotenv.parser import parse_stream

from bot.hosting.problem import Problem


def read(file: Path) -> dict[str, str]:
    """Blank settings are left out, so that one from the example hides no other."""
    found = {}
    for key, value, original, error in parse_stream(io.StringIO(_text(file), newline=None)):
        if error or (key and value is None):
            # The line is not quoted, since it may be the token.
            blank = original.string[: -len(original.string.lstrip())].count("\n")
            raise Problem(
                f"Line {original.line + blank} of {file} is not NAME=value. "
                "Write it like DISCORD_TOKEN=your-token, or put # in front of it."
            )
        if key and value and value.strip():
            found[key.upper()] = value
    return found


def write(file: Path, name: str, value: str) -> None:
    try:
        text = _text(file)
        file.touch(mode=0o600)
        file.chmod(0o600)
        file.write_text(text, encoding="utf-8", newline="")
        set_key(file, name, value, quote_mode="never")
    except OSError as error:
        raise Problem(
            f"Cannot write {file}: {error.strerror}. Set {name} in the environment instead."
        ) from None


def _text(file: Path) -> str:
    try:
        data = file.read_bytes() if file.is_file() else b""
    except OSError as error:
        raise Problem(f"Cannot read {file}: {error.strerror}. Check who owns it.") from None
    if not data:
        return ""
    from bot.decoding import decode
    from rules.refusal import Refusal

    try:
        return decode(data)
    except Refusal:
        raise Problem(f"{file} is not plain text. Save it again as text, in UTF-8.") from None
