"""The log, which never shows a token or a password."""

import logging
import re
from collections.abc import Iterable

_IN_ADDRESSES = re.compile(r"(://[^:/@\s]*:)[^@\s]+(?=@)|(/(?:interactions|webhooks)/\d+/)[\w.-]+")
_SHORTEST_SECRET = 6  # hiding every "a" would ruin the log, and give the password away


class Redacting(logging.Formatter):
    """Works on the finished text, so that tracebacks are covered too."""

    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = [secret for secret in secrets if len(secret) >= _SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return _IN_ADDRESSES.sub(r"\1\2***", text)


def configure(level: str, secrets: Iterable[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(secrets))
    wanted = logging.getLevelNamesMapping()[level]
    # At DEBUG the libraries print whole payloads, with players' text and secret picks.
    logging.basicConfig(level=max(wanted, logging.INFO), handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(wanted)
    logging.getLogger("alembic").setLevel(max(wanted, logging.WARNING))
    logging.captureWarnings(True)
