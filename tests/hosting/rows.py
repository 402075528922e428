"""Looking in a database, and filling one, without the bot."""

from sqlalchemy import Boolean, Float, LargeBinary, Text, text

from bot.store.admin.migrate import migrate
from bot.store.engine import open_engine
from bot.store.schema import metadata

_SAMPLES = {Boolean: True, Float: 0.35, LargeBinary: b"\x00\x14", Text: "美 ⚔️ it's"}


async def sql(url, statement):
    engine = open_engine(url)
    try:
        async with engine.begin() as connection:
            result = await connection.execute(text(statement))
            return result.all() if result.returns_rows else None
    finally:
        await engine.dispose()


async def everything(url):
    engine = open_engine(url)
    try:
        async with engine.connect() as connection:
            return {
                name: (await connection.execute(table.select().order_by(*table.primary_key))).all()
                for name, table in metadata.tables.items()
            }
    finally:
        await engine.dispose()


async def fill(url, count=3):
    """Rows in every table, with a value in every column. Returns them."""
    await migrate(url)
    engine = open_engine(url)
    async with engine.begin() as connection:
        for table in metadata.sorted_tables:
            rows = [{c.name: _sample(c, number) for c in table.c} for number in range(count)]
            await connection.execute(table.insert(), rows)
    await engine.dispose()
    return await everything(url)


def _sample(column, number):
    if type(column.type) is Text and column.primary_key:
        return f"key {number}"
    whole = number + (2**62 if str(column.type) == "BIGINT" else 0)
    return _SAMPLES.get(type(column.type), whole)
