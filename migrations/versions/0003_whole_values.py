"""Every field of the stored JSON written out, and the tables that a campaign needs."""

import json
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

from bot.model import omissions

revision = "0003"
down_revision = "0002"

_AT_A_TIME = 2000


def upgrade() -> None:
    _fill("tables", "settings", omissions.settings)
    _fill("characters", "conditions", omissions.conditions)
    for system, sheet in omissions.SHEETS.items():
        _fill("characters", "sheet", sheet, system=system)
    _fill("entries", "data", omissions.lone_roll)
    _fill("scenes", "constants", omissions.constants)
    _fill("snapshots", "state", lambda state: omissions.SCENES[state["kind"]](state))

    op.drop_index("tables_by_id", "tables")
    op.add_column("characters", sa.Column("details", sa.Text()))
    op.add_column("snapshots", sa.Column("card", sa.BigInteger()))
    op.add_column("snapshots", sa.Column("remark", sa.BigInteger()))
    op.add_column("scenes", sa.Column("due", sa.BigInteger()))
    due = sa.text("due IS NOT NULL")
    op.create_index("scenes_by_due", "scenes", ["due"], sqlite_where=due, postgresql_where=due)
    op.create_index(
        "entries_hidden",
        "entries",
        ["server_id", "channel_id", "id", "part"],
        sqlite_where=sa.text("hidden = 1"),
        postgresql_where=sa.text("hidden"),
    )
    op.create_table(
        "former_characters",
        *_keys("server_id", "table_id", "owner"),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("id", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "threads",
        *_keys("server_id", "channel_id"),
        sa.Column("home_id", sa.BigInteger(), nullable=False),
        sa.Column("private", sa.Boolean(), nullable=False),
    )
    op.create_index("threads_by_home", "threads", ["server_id", "home_id"])
    op.create_table(
        "prep",
        *_keys("server_id", "table_id"),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("state", sa.Text(), nullable=False),
    )
    op.create_table(
        "game_sessions",
        *_keys("server_id", "table_id"),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("state", sa.Text(), nullable=False),
    )


def _keys(*names: str) -> list[sa.Column[int]]:
    return [
        sa.Column(name, sa.BigInteger(), primary_key=True, autoincrement=False) for name in names
    ]


def _fill(name: str, column: str, fill: Callable[[Any], Any], **only: str) -> None:
    """Rewrite a column of JSON, a page of rows at a time."""
    connection = op.get_bind()
    table = sa.Table(name, sa.MetaData(), autoload_with=connection)
    key, held = tuple(table.primary_key), table.c[column]
    first = sa.select(held, *key).filter_by(**only).where(held.is_not(None))
    page = first = first.order_by(*key).limit(_AT_A_TIME)
    update = table.update().where(*(part == sa.bindparam(f"of_{part.name}") for part in key))
    while rows := connection.execute(page).all():
        changes = [
            {f"of_{part.name}": value for part, value in zip(key, values, strict=True)}
            | {
                column: json.dumps(
                    fill(json.loads(text)), ensure_ascii=False, separators=(",", ":")
                )
            }
            for text, *values in rows
        ]
        connection.execute(update, changes)
        last = (sa.literal(value, part.type) for part, value in zip(key, rows[-1][1:], strict=True))
        page = first.where(sa.tuple_(*key) > sa.tuple_(*last))
