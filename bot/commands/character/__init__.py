"""/character and /counter."""

from bot.commands.character import conditions, counters, deleting, players, sheets, xia
from bot.commands.character.group import group
from bot.transfer import importing

__all__ = ["COMMANDS", "ROUTES", "conditions"]  # importing a module adds its commands to the group

COMMANDS = [group, counters.group]
ROUTES = {
    **sheets.ROUTES,
    **players.ROUTES,
    **deleting.ROUTES,
    **counters.ROUTES,
    **xia.ROUTES,
    importing.ROUTE: importing.press,
}
