"""Finding a person's or a table's entries by index, and deleting a long history gradually."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "resets",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "table_id"),
    )
    op.create_index("tables_by_id", "tables", ["table_id"])
    op.drop_index("entries_by_roller", "entries")
    op.add_column("entries", sa.Column("also_names", sa.BigInteger(), nullable=True))
    op.execute("UPDATE entries SET also_names = 0")  # anyone, so a search reads their text
    op.create_index(
        "entries_by_roller", "entries", ["server_id", "roller", "channel_id", "id", "part"]
    )
    op.create_index("entries_by_user", "entries", ["server_id", "table_id", "user_id"])
    named = sa.text("also_names IS NOT NULL")
    op.create_index(
        "entries_by_other",
        "entries",
        ["server_id", "also_names", "table_id"],
        sqlite_where=named,
        postgresql_where=named,
    )
