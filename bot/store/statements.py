"""Building the statements that the store prepares once and runs many times."""

from typing import Any

from sqlalchemy import ColumnElement, Delete, Select, Table, Update, and_, bindparam


def keyed(table: Table, *columns: str, prefix: str = "") -> ColumnElement[bool]:
    return and_(*(table.c[name] == bindparam(prefix + name) for name in columns))


def select_by(table: Table, *columns: str) -> Select[Any]:
    return table.select().where(keyed(table, *columns))


def delete_by(table: Table, *columns: str) -> Delete:
    return table.delete().where(keyed(table, *columns))


def update_by(table: Table, *columns: str) -> Update:
    """Sets the columns named by its parameters. Those that pick the rows begin with `of_`."""
    return table.update().where(keyed(table, *columns, prefix="of_"))
