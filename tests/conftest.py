import os
import secrets

import asyncpg
import pytest
from sqlalchemy import make_url

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/data/games.db"


@pytest.fixture
async def postgres_url():
    server = make_url(POSTGRES or pytest.skip("TEST_POSTGRES_URL is not set"))
    address, name = server.set(drivername="postgresql"), f"test_{secrets.token_hex(6)}"
    admin = await asyncpg.connect(address.render_as_string(hide_password=False))
    await admin.execute(f"CREATE DATABASE {name}")
    yield address.set(database=name).render_as_string(hide_password=False)
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.close()


@pytest.fixture(params=["sqlite", *["postgres"] * bool(POSTGRES)])
def url(request):
    """An empty database: SQLite, and PostgreSQL too where there is a server."""
    return request.getfixturevalue(f"{request.param}_url")
