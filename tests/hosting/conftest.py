import os
import secrets

import asyncpg
import pytest
from sqlalchemy import make_url

from tests.hosting.cluster import Cluster
from tests.hosting.host import Host


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/data/games.db"


@pytest.fixture
async def postgres_url():
    server = os.environ.get("TEST_POSTGRES_URL") or pytest.skip("TEST_POSTGRES_URL is not set")
    address, name = make_url(server).set(drivername="postgresql"), f"host_{secrets.token_hex(6)}"
    admin = await asyncpg.connect(address.render_as_string(hide_password=False))
    await admin.execute(f"CREATE DATABASE {name}")
    yield address.set(database=name).render_as_string(hide_password=False)
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.close()


@pytest.fixture(params=["sqlite_url", "postgres_url"])
def url(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def cluster():
    """A PostgreSQL of the test's own, which it may stop."""
    if not os.environ.get("TEST_POSTGRES_URL"):
        pytest.skip("TEST_POSTGRES_URL is not set")
    with Cluster.temporary() as running:
        yield running


@pytest.fixture
async def host(tmp_path, sqlite_url):
    async with Host(tmp_path, sqlite_url) as made:
        yield made
