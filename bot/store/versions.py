"""The schema's revisions, read from the migrations' file names so that Alembic is not loaded."""

from importlib.resources import files

from bot.store.problems import Unusable


def revisions() -> list[str]:
    """Oldest first."""
    names = (script.name for script in files("migrations").joinpath("versions").iterdir())
    return sorted(name[:4] for name in names if name[:4].isdigit() and name.endswith(".py"))


def require_known(revision: str, source: str) -> None:
    if revision not in revisions():
        raise Unusable(
            f"{source} was written by a newer Leadline (schema {revision}; this version knows up "
            f"to {revisions()[-1]}). Upgrade Leadline, or restore a backup made by this version."
        )
