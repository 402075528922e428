import logging
import stat

import pytest

from bot.hosting import envfile, settings
from bot.hosting.logs import Redacting
from bot.hosting.problem import Problem
from bot.store.engine import file_of
from tests.hosting.host import ROOT


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in settings.NAMES:
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_env_is_read_however_it_was_saved(env_file, encoding, newline):
    text = "DISCORD_TOKEN=abc.def\n# café\n\nDATABASE_URL=sqlite:///été.db"
    env_file.write_text(text, encoding=encoding, newline=newline)
    loaded = settings.load()
    assert (loaded.token, loaded.database_file.name) == ("abc.def", "été.db")


@pytest.mark.parametrize(
    "text",
    [
        "export DISCORD_TOKEN=abc.def",
        '  discord_token = "abc.def"  # mine',
        "DISCORD_TOKEN=“abc.def”",
        "DISCORD_TOKEN=Bot abc.def ",
        "DISCORD_TOKEN=abc.def\nDISCORD_TOKEN=",
    ],
)
def test_the_token_is_read_however_it_was_typed(env_file, text):
    env_file.write_text(text, encoding="utf-8")
    assert settings.load().token == "abc.def"


@pytest.mark.parametrize("line", ["abc.def", "DISCORD_TOKEN: abc.def", 'DISCORD_TOKEN="abc.def'])
def test_an_unreadable_line_is_named_but_not_quoted(env_file, line):
    env_file.write_text(f"LOG_LEVEL=info\n\n{line}\n")
    with pytest.raises(Problem, match="Line 3 of") as refused:
        settings.load()
    assert "abc" not in str(refused.value)


def test_the_environment_comes_first_unless_it_is_blank(env_file, monkeypatch):
    env_file.write_text("DISCORD_TOKEN=file\nLOG_LEVEL=debug\n")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    monkeypatch.setenv("LOG_LEVEL", "")
    loaded = settings.load()
    assert (loaded.token, loaded.log_level) == ("environment", "DEBUG")


def test_saving_the_token_keeps_the_rest_and_is_private(env_file):
    example = (ROOT / ".env.example").read_text()
    env_file.write_text(example, encoding="utf-16")
    assert settings.load() == settings.parse({})
    envfile.write(env_file, "DISCORD_TOKEN", "abc.def")
    assert env_file.read_text() == example.replace("DISCORD_TOKEN=", "DISCORD_TOKEN=abc.def")
    assert stat.S_IMODE(env_file.stat().st_mode) == 0o600


def test_a_misspelt_name_is_pointed_out():
    assert settings.parse({"DATABSE_URL": "x", "POSTGRES_PASSWORD": "x"}).warnings == [
        "DATABSE_URL is not a setting. Did you mean DATABASE_URL?"
    ]


def test_an_awkward_folder_name_reaches_the_database(tmp_path, monkeypatch):
    (folder := tmp_path / "50%41 ? #é").mkdir()
    monkeypatch.chdir(folder)
    url = settings.parse({"DATABASE_URL": "sqlite:///games.db"}).database_url
    assert file_of(url) == folder / "games.db"


@pytest.mark.parametrize("text", ["1,2,3", "3, 1 2", "1-3", "[1, 2, 3]", "1;2 - 3,"])
def test_shard_ids(text):
    assert settings.parse({"SHARD_COUNT": "4", "SHARD_IDS": text}).shard_ids == [1, 2, 3]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"DISCORD_TOKEN": "hunter2 token"}, "Copy it again"),
        ({"DATABASE_URL": "mysql://me:hunter2@localhost/db"}, "must look like"),
        ({"DATABASE_URL": "postgresql://me:a@hunter2@localhost/db"}, "%40"),
        ({"DATABASE_URL": "postgresql://me:hunter2/db"}, "must look like"),
        ({"DATABASE_URL": "sqlite:///:memory:"}, "must look like"),
        ({"DATABASE_URL": "games.db"}, "sqlite:///games.db"),
        ({"SHARD_COUNT": "two"}, "whole number"),
        ({"SHARD_COUNT": "0"}, "whole number"),
        ({"SHARD_IDS": "0"}, "needs SHARD_COUNT"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1,2"}, "from 0 to 1"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "-1"}, "from 0 to 1"),
        ({"DAILY_BACKUPS": "-1"}, "how many to keep"),
        ({"LOG_LEVEL": "loud"}, "DEBUG, INFO"),
    ],
)
def test_a_wrong_setting_is_refused_with_the_fix(given, words):
    with pytest.raises(Problem, match=words) as refused:
        settings.parse(given)
    assert "hunter2" not in str(refused.value)


def test_the_log_hides_secrets_even_in_tracebacks():
    url = "postgresql://me:open%40sesame@localhost/db"
    loaded = settings.parse({"DISCORD_TOKEN": "abc.def.ghi", "DATABASE_URL": url})
    error = OSError("Bot abc.def.ghi, open@sesame, /webhooks/12/aW50/messages, x://me:pw@host")
    record = logging.makeLogRecord({"msg": url, "exc_info": (OSError, error, None)})
    shown = Redacting(loaded.secrets).format(record)
    assert "postgresql://me:***@localhost/db" in shown
    assert "Bot ***, ***, /webhooks/12/***/messages, x://me:***@host" in shown
    assert "sesame" not in repr(loaded)
