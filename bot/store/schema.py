"""The database's tables. Every change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()


def _key(name: str) -> Column[int]:
    return Column(name, BigInteger, primary_key=True, autoincrement=False)


def _id(name: str) -> Column[int]:
    return Column(name, BigInteger, nullable=False)


def _sparse_index(name: str, *columns: str, unless_null: str) -> Index:
    held = text(f"{unless_null} IS NOT NULL")
    return Index(name, *columns, sqlite_where=held, postgresql_where=held)


facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

departures = Table("departures", metadata, _key("server_id"), _id("left_at"))

tables = Table(
    "tables",
    metadata,
    _key("server_id"),
    _key("table_id"),
    Column("settings", Text, nullable=False),
)

# Tables whose entries from before the interaction `at` are no longer read, and are being deleted.
resets = Table("resets", metadata, _key("server_id"), _key("table_id"), _id("at"))

links = Table("links", metadata, _key("server_id"), _key("channel_id"), _id("table_id"))

threads = Table(
    "threads",
    metadata,
    _key("server_id"),
    _key("channel_id"),
    _id("home_id"),
    Column("private", Boolean, nullable=False),
    Index("threads_by_home", "server_id", "home_id"),
)

characters = Table(
    "characters",
    metadata,
    _key("server_id"),
    _key("table_id"),
    _key("id"),
    Column("name", Text, nullable=False),
    Column("owner", BigInteger),
    Column("system", Text, nullable=False),
    Column("sheet", Text, nullable=False),
    Column("conditions", Text),
    Column("away", Boolean, nullable=False),
    Column("details", Text),
)

# Characters that were deleted, so that one who is imported again gets their id and history back.
former_characters = Table(
    "former_characters",
    metadata,
    _key("server_id"),
    _key("table_id"),
    _key("owner"),  # 0 for an NPC
    Column("name", Text, primary_key=True),  # folded
    _id("id"),
)

prep = Table(
    "prep",
    metadata,
    _key("server_id"),
    _key("table_id"),
    Column("key", Text, primary_key=True),
    Column("state", Text, nullable=False),
)

game_sessions = Table(
    "game_sessions",
    metadata,
    _key("server_id"),
    _key("table_id"),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
)

decks = Table(
    "decks",
    metadata,
    _key("server_id"),
    _key("table_id"),
    Column("kind", Text, primary_key=True),
    Column("source", Text, nullable=False),
)

macros = Table(
    "macros",
    metadata,
    _key("server_id"),
    _key("user_id"),
    Column("name", Text, primary_key=True),
    Column("dice", Text, nullable=False),
)

scenes = Table(
    "scenes",
    metadata,
    _key("id"),
    _id("server_id"),
    _id("table_id"),
    _id("channel_id"),
    Column("kind", Text, nullable=False),
    Column("open", Boolean, nullable=False),
    Column("revision", Integer, nullable=False),
    _id("changed"),  # the interaction that last moved it; 0 for a scene that only its starter sees
    _id("board"),  # the newest message that shows it
    Column("constants", Text),
    Column("due", BigInteger),  # when its deadline next needs attention, in Unix seconds
    _sparse_index("scenes_by_due", "due", unless_null="due"),
    Index("scenes_by_table", "server_id", "table_id", "open"),
    Index("scenes_by_change", "channel_id", "changed"),
)

snapshots = Table(
    "snapshots",
    metadata,
    _key("scene_id"),
    Column("revision", Integer, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
    Column("card", BigInteger),  # the message that records this revision
    Column("remark", BigInteger),  # the message that says what its move was
)

entries = Table(
    "entries",
    metadata,
    _key("server_id"),
    _key("channel_id"),
    _key("id"),
    Column("part", Integer, primary_key=True, autoincrement=False),
    _id("table_id"),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    _id("roller"),
    Column("user_id", BigInteger),
    Column("faces", LargeBinary, nullable=False),
    Column("chance", Float),
    Column("succeeded", Boolean),
    Column("lead", Integer),
    Column("data", Text),
    Column("hidden", Boolean, nullable=False),
    Column("struck", Boolean, nullable=False),
    Column("scene_id", BigInteger),
    Column("revision", Integer),
    Column("also_names", BigInteger),  # see history.words
    Index("entries_by_roller", "server_id", "roller", "channel_id", "id", "part"),
    Index("entries_by_user", "server_id", "table_id", "user_id"),
    Index(
        "entries_hidden",
        *("server_id", "channel_id", "id", "part"),
        sqlite_where=text("hidden = 1"),
        postgresql_where=text("hidden"),
    ),
    _sparse_index("entries_by_scene", "scene_id", "revision", unless_null="scene_id"),
    _sparse_index(
        "entries_by_other", "server_id", "also_names", "table_id", unless_null="also_names"
    ),
)
