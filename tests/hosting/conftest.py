import os

import pytest

from tests.cluster import programs, temporary
from tests.hosting.host import Host


@pytest.fixture
def cluster():
    """A PostgreSQL of the test's own, which it may stop."""
    if not os.environ.get("TEST_POSTGRES_URL"):
        pytest.skip("TEST_POSTGRES_URL is not set")
    with temporary(programs() or pytest.skip("initdb is not installed")) as running:
        yield running


@pytest.fixture
async def host(tmp_path, sqlite_url):
    async with Host(tmp_path, sqlite_url) as made:
        yield made
