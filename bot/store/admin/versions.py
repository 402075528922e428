"""The schema's revisions, read from the migrations' file names so that Alembic is not loaded."""

from importlib.resources import files

from sqlalchemy import Column, Connection, MetaData, PrimaryKeyConstraint, String, Table, inspect

from bot.store.problems import Unusable

_version = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def revisions() -> list[str]:
    """Oldest first."""
    names = (script.name for script in files("migrations").joinpath("versions").iterdir())
    return sorted(name[:4] for name in names if name[:4].isdigit() and name.endswith(".py"))


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table(_version.name):
        return None
    return connection.execute(_version.select()).scalar()


def stamp(connection: Connection, revision: str) -> None:
    _version.create(connection, checkfirst=True)
    connection.execute(_version.insert().values(version_num=revision))


def require_known(revision: str, source: str) -> None:
    if revision in revisions():
        return
    if not revision.isdigit():
        raise Unusable(f"{source} belongs to another program. Give Leadline its own database.")
    raise Unusable(
        f"{source} was written by a newer Leadline (schema {revision}; this version knows up "
        f"to {revisions()[-1]}). Upgrade Leadline, or restore a backup made by this version."
    )
