"""The settings: from the environment, or failing that from `.env` in the current folder."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import quote, unquote

from platformdirs import user_data_path

from bot.hosting import envfile
from bot.hosting.problem import Problem

NAMES = "DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "LOG_LEVEL", "DAILY_BACKUPS"
_LEVELS = "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"
_MOST_SHARDS = 4096
_QUOTES = "\"'“”‘’"  # `docker run --env-file` keeps quotes, and word processors curl them
_POSTGRES = re.compile(
    r"postgres(?:ql)?(?:\+asyncpg)?://(?:[^:/@]*(?::(?P<password>[^@]*))?@)?"
    r"(?:\[[^\]]+\]|[^:/?@\s]*)(?::\d{1,5})?(?:/[^?@]*)?(?:\?[^@]*)?"
)


@dataclass(frozen=True)
class Settings:
    token: str | None = field(repr=False)
    database_url: str = field(repr=False)
    database_file: Path | None  # None on PostgreSQL
    shard_count: int | None
    shard_ids: list[int] | None
    log_level: str
    daily_backups: int  # how many to keep
    warnings: list[str]

    @property
    def folder(self) -> Path:
        return (self.database_file or default_database()).parent

    @property
    def backups(self) -> Path:
        return self.folder / "backups"

    @property
    def secrets(self) -> list[str]:
        server = _POSTGRES.fullmatch(self.database_url)
        passwords = re.findall(r"password=([^&]+)", self.database_url)
        passwords += [server["password"]] if server and server["password"] else []
        return [*filter(None, [self.token]), *passwords, *map(unquote, passwords)]


def env_file() -> Path:
    return Path.cwd() / ".env"


def default_database() -> Path:
    return user_data_path("leadline", appauthor=False) / "leadline.db"


def load() -> Settings:
    given = {name: os.environ[name] for name in NAMES if os.environ.get(name, "").strip()}
    return parse(envfile.read(env_file()) | given)


def parse(given: Mapping[str, str]) -> Settings:
    token, url, count, ids, level, daily = (_bare(given.get(name, "")) for name in NAMES)
    file = _database_file(url)
    shard_count = _shard_count(count) if count else None
    return Settings(
        token=parse_token(token) if token else None,
        database_url=f"sqlite:///{quote(str(file))}" if file else url,
        database_file=file,
        shard_count=shard_count,
        shard_ids=_shard_ids(ids, shard_count) if ids else None,
        log_level=_log_level(level or "INFO"),
        daily_backups=_daily_backups(daily or "7"),
        warnings=[
            f"{name} is not a setting. Did you mean {near[0]}?"
            for name in given
            if name not in NAMES and (near := get_close_matches(name, NAMES, 1, 0.75))
        ],
    )


def parse_token(text: str) -> str:
    token = _bare(text).removeprefix("Bot ")
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise Problem(
            "DISCORD_TOKEN has spaces or other characters that no token has. Copy it again from "
            "the Bot page at https://discord.com/developers/applications."
        )
    return token


def _bare(text: str) -> str:
    return text.strip().strip(_QUOTES).strip()


def _database_file(url: str) -> Path | None:
    if not url:
        return default_database()
    if _POSTGRES.fullmatch(url):
        return None
    sqlite = re.fullmatch(r"sqlite(?:\+aiosqlite)?:///([^?]+)", url)
    if sqlite and sqlite[1] != ":memory:":
        try:
            return Path(unquote(sqlite[1])).expanduser().resolve()
        except (ValueError, RuntimeError) as error:  # letters that the locale lacks; an unknown ~
            raise Problem(
                f"DATABASE_URL's path cannot be used ({error}). Choose another."
            ) from None
    raise Problem(
        "DATABASE_URL must look like sqlite:///games.db, sqlite:////absolute/path/games.db or "
        "postgresql://user:password@host:5432/database, with any @ in the password written as "
        "%40. Leave it empty to use a SQLite file in your data folder."
    )


def _shard_count(text: str) -> int:
    if not re.fullmatch(r"\d{1,4}", text) or not 1 <= int(text) <= _MOST_SHARDS:
        raise Problem(
            f"SHARD_COUNT must be a whole number from 1 to {_MOST_SHARDS}. "
            "Leave it empty to let Discord choose."
        )
    return int(text)


def _shard_ids(text: str, count: int | None) -> list[int]:
    if count is None:
        raise Problem("SHARD_IDS needs SHARD_COUNT, the number of shards over all processes.")
    wrong = Problem(
        f"With SHARD_COUNT={count}, SHARD_IDS must list numbers from 0 to {count - 1}, "
        "written like 0 or 0,1 or 0-3."
    )
    ids: set[int] = set()
    for item in re.findall(r"[^\s,;\[\]]+", re.sub(r"\s*[-–]\s*", "-", text)):
        span = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", item)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise wrong
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    if not ids:
        raise wrong
    return sorted(ids)


def _daily_backups(text: str) -> int:
    if text.lower() in ("off", "no", "none", "false"):
        return 0
    if not re.fullmatch(r"[0-9]{1,3}", text):
        raise Problem("DAILY_BACKUPS must be how many to keep, up to 999, or 0 for none.")
    return int(text)


def _log_level(text: str) -> str:
    level = "WARNING" if text.upper() == "WARN" else text.upper()
    if level not in _LEVELS:
        raise Problem(f"LOG_LEVEL must be one of {', '.join(_LEVELS)}, or empty for INFO.")
    return level
