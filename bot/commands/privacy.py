"""/privacy."""

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.cards.card import Button, Card, Tone
from bot.privacy import export as personal
from bot.privacy.deletion import forget_user
from bot.transport.slash import slash

group = Group(name="privacy", description="What is kept about you in this server")


@slash("export", "Download everything kept about you in this server", group)
async def export(call: Call) -> Answer:
    words = (
        "Everything kept about you in this server. Hidden results are listed without their "
        "contents, as is what others did in other channels: run this there to have it."
    )
    return Answer.private(Card(message=words, files=[await personal.export(call)]))


@slash("delete", "Delete everything kept about you in this server, after asking", group)
async def delete(_call: Call) -> Answer:
    lines = [
        "This deletes your characters, macros, rolls and GM roles at every table in this server, "
        "and takes you out of its scenes. It cannot be undone.",
        "Messages already posted stay in Discord, and the bot's daily backups keep a copy until "
        "they are replaced, usually in a week. `/character export` saves a sheet first.",
    ]
    controls = [Button("Delete", "forget", "danger"), Button("Cancel", "cancel")]
    return Answer.private(Card("⚠️ Delete your data?", lines, Tone.FAILURE, controls=controls))


async def confirm_delete(call: Call, _address: str) -> Answer:
    await forget_user(call.store, call.place.server, call.person.id)
    if call.place.dm:  # where the NPCs and decks are theirs too
        async with call.store.open(call.place) as work:
            await work.erase(call.id)
    return Answer(edit=Card(message="Everything kept about you in this server has been deleted."))


COMMANDS = [group]
ROUTES = {"forget": confirm_delete}
