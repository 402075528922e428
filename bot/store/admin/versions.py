"""The schema's revisions, as Alembic keeps them."""

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.store.problems import Unusable


def _config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    return config


def revisions() -> list[str]:
    """Oldest first."""
    scripts = ScriptDirectory.from_config(_config()).walk_revisions()
    return [script.revision for script in scripts][::-1]


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def upgrade(connection: Connection, revision: str = "head") -> None:
    command.upgrade(_config(connection), revision)


def require_known(revision: str, source: str) -> None:
    if revision in revisions():
        return
    if not revision.isdigit():
        raise Unusable(f"{source} belongs to another program. Give Leadline its own database.")
    raise Unusable(
        f"{source} was written by a newer Leadline (schema {revision}; this version knows up "
        f"to {revisions()[-1]}). Upgrade Leadline, or restore a backup made by this version."
    )
