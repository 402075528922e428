"""The `.env` file, however it was saved."""

import io
import logging
from pathlib import Path

from dotenv import dotenv_values, set_key

from bot.decoding import decode
from bot.hosting.problem import Problem
from rules.refusal import Refusal


def read(file: Path) -> dict[str, str]:
    """Blank settings are left out, so that one from the example hides no other."""
    logging.getLogger("dotenv.main").setLevel(
        logging.ERROR
    )  # it would only warn, and skip the line
    found: dict[str, str] = {}
    for number, line in enumerate(_text(file).splitlines(), 1):
        values = dotenv_values(stream=io.StringIO(line), interpolate=False)
        if None in values.values() or not (values or line.partition("#")[0].strip() == ""):
            # The line is not quoted, since it may be the token.
            raise Problem(
                f"Line {number} of {file} is not NAME=value. "
                "Write it like DISCORD_TOKEN=your-token, or put # in front of it."
            )
        found |= {key.upper(): value for key, value in values.items() if value and value.strip()}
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
        return decode(file.read_bytes()) if file.is_file() else ""
    except OSError as error:
        raise Problem(f"Cannot read {file}: {error.strerror}. Check who owns it.") from None
    except Refusal:
        raise Problem(f"{file} is not plain text. Save it again as text, in UTF-8.") from None
