"""/table."""

from bot.commands.table import files, links, panel, settings
from bot.commands.table.group import group

COMMANDS = [group]
ROUTES = {**panel.ROUTES, **settings.ROUTES, **links.ROUTES, **files.ROUTES}
