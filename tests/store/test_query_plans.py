"""Every statement that play prepares finds its rows by an index."""

import importlib
import pkgutil
import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import CompoundSelect, Delete, Select
from sqlalchemy.dialects import sqlite

import bot.store
from bot.store.admin.migrate import migrate
from bot.store.engine import file_of

PARTS_OF_OTHERS = "_ANY_REVISION", "_SHOWN", "_LOWEST", "_LISTED", "_ENTRY", "_PLACED"
STOP_EARLY = "erasure._ANYTHING", "erasure._LONG_HISTORY", "_NEXT_CHANNEL", "_NEXT_RESET"
WHOLE_HISTORY = re.compile(r" entries .*\(server_id=\?( AND table_id=\?( AND user_id>\?)?)?\)$")


def prepared_queries():
    for found in pkgutil.walk_packages(bot.store.__path__, "bot.store."):
        if ".admin" in found.name:
            continue
        for name, value in vars(importlib.import_module(found.name)).items():
            whole_name = f"{found.name}.{name}"
            if name[0] != "_" or name in PARTS_OF_OTHERS or whole_name.endswith(STOP_EARLY):
                continue
            for query in value.values() if isinstance(value, dict) else [value]:
                if isinstance(query, Select | CompoundSelect | Delete):
                    yield pytest.param(query, id=whole_name)


@pytest.mark.parametrize("query", list(prepared_queries()))
async def test_no_query_reads_a_whole_table_or_a_whole_history(query, sqlite_url):
    await migrate(sqlite_url)
    compiled = query.compile(dialect=sqlite.dialect())
    values = {
        name: [0, 1, 2] if bound.expanding else 0
        for name, bound in compiled.binds.items()
        if bound.required
    }
    expanded = compiled.construct_expanded_state(values)
    with closing(sqlite3.connect(file_of(sqlite_url))) as connection:
        connection.create_function("regexp", 2, re.search)
        plan = connection.execute(
            f"EXPLAIN QUERY PLAN {expanded.statement}", expanded.positional_parameters
        ).fetchall()
    steps = [step for *_, step in plan]
    assert not [step for step in steps if re.match("SCAN (?!anon|steps|CONSTANT)", step)]
    broad = [step for step in steps if WHOLE_HISTORY.search(step)]
    assert len(broad) == ("min(entries.table_id)" in expanded.statement)  # which reads one row
