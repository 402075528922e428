"""Building the statements that the store prepares once and runs many times."""

from typing import Any

from sqlalchemy import ColumnElement, Delete, Select, Table, Update, and_, bindparam, literal


def keyed(table: Table, *columns: str, prefix: str = "") -> ColumnElement[bool]:
    return and_(*(table.c[name] == bindparam(prefix + name) for name in columns))


def holds_id(text: ColumnElement[Any], digits: ColumnElement[str] | str) -> ColumnElement[bool]:
    """Whole, and not as part of a longer number. The slower match sees only likely rows."""
    whole = literal("(^|[^0-9])") + digits + "([^0-9]|$)"
    return and_(text.contains(digits), text.regexp_match(whole))


def select_by(table: Table, *columns: str) -> Select[Any]:
    return table.select().where(keyed(table, *columns))


def delete_by(table: Table, *columns: str) -> Delete:
    return table.delete().where(keyed(table, *columns))


def update_by(table: Table, *columns: str) -> Update:
    """Sets the columns named by its parameters. Those that pick the rows begin with `of_`."""
    return table.update().where(keyed(table, *columns, prefix="of_"))
