"""Running Alembic, which is imported only when there is something to upgrade."""

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection


def configure(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    return config


def upgrade(connection: Connection) -> None:
    command.upgrade(configure(connection), "head")
