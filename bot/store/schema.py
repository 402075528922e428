"""The database's tables. Every change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    event,
    text,
)

metadata = MetaData()


def _key(name: str) -> Column[int]:
    return Column(name, BigInteger, primary_key=True, autoincrement=False)


def _id(name: str) -> Column[int]:
    return Column(name, BigInteger, nullable=False)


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
    Index("tables_by_id", "table_id"),
)

# Tables whose entries from before the interaction `at` are no longer read, and are being deleted.
resets = Table("resets", metadata, _key("server_id"), _key("table_id"), _id("at"))

links = Table("links", metadata, _key("server_id"), _key("channel_id"), _id("table_id"))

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
    Index("scenes_by_table", "server_id", "table_id", "open"),
    Index("scenes_by_change", "channel_id", "changed"),
)

snapshots = Table(
    "snapshots",
    metadata,
    _key("scene_id"),
    Column("revision", Integer, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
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
)
_UNLESS_NULL = {
    "scene_id": Index("entries_by_scene", *entries.c["scene_id", "revision"]),
    "also_names": Index("entries_by_other", *entries.c["server_id", "also_names", "table_id"]),
}


@event.listens_for(entries, "before_create")
def _leave_out_nulls(_table: Table, connection: Connection, **_: object) -> None:
    """Set only now, since `postgresql_where` would load that dialect's 2 MB in every process."""
    for column, index in _UNLESS_NULL.items():
        index.dialect_options[connection.dialect.name]["where"] = text(f"{column} IS NOT NULL")
