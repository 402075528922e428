"""/privacy."""

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.cards.card import Button, Card, Tone
from bot.model.table import MANAGER
from bot.privacy import export as personal
from bot.privacy.deletion import forget_user
from bot.privacy.tables import tables_naming
from bot.transport.slash import slash

_TABLES_NAMED = 20

group = Group(name="privacy", description="What is kept about you in this server")


@slash("export", "Download everything kept about you in this server", group)
async def export(call: Call) -> Answer:
    words = (
        "Everything kept about you in this server. Hidden results are listed without their "
        "contents, as is what others did in other channels: run this there to have it."
    )
    return Answer.private(Card(message=words, files=[await personal.export(call)]))


@slash("delete", "Delete everything kept about you in this server, after asking", group)
async def delete(call: Call) -> Answer:
    lines = [
        "This deletes your characters, macros, rolls and GM roles at every table in this server, "
        "and takes you out of its scenes. It cannot be undone.",
        "Messages already posted stay in Discord, and the bot's daily backups keep a copy until "
        "they are replaced, usually in a week. `/character export` saves a sheet first.",
        *await _only_gm_warning(call),
    ]
    controls = [Button("Delete", "forget", "danger"), Button("Cancel", "cancel")]
    return Answer.private(Card("⚠️ Delete your data?", lines, Tone.FAILURE, controls=controls))


async def _only_gm_warning(call: Call) -> list[str]:
    tables = await tables_naming(call.store, call.place.server, call.person.id)
    alone = [f"<#{table.id}>" for table in tables if table.gms == (call.person.id,)]
    if call.place.dm or not alone:
        return []
    more = f" and {len(alone) - _TABLES_NAMED} more" if len(alone) > _TABLES_NAMED else ""
    return [
        f"**You are the only GM** of {' '.join(alone[:_TABLES_NAMED])}{more}. Afterwards only "
        f"{MANAGER} can appoint another. To hand over first, use `/table gm add`."
    ]


async def confirm_delete(call: Call, _address: str) -> Answer:
    await forget_user(call.store, call.place.server, call.person.id)
    if call.place.dm:  # where the NPCs and decks are theirs too
        async with call.store.open(call.place) as work:
            await work.erase(call.id)
    return Answer(edit=Card(message="Everything kept about you in this server has been deleted."))


COMMANDS = [group]
ROUTES = {"forget": confirm_delete}
