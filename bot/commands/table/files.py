"""A whole table as a file, and deleting it once that file has arrived."""

from functools import partial
from typing import Annotated

from bot.call import Answer, Call, Post, Upload
from bot.cards import table as cards
from bot.cards.card import Card
from bot.cards.words import literal
from bot.commands import history
from bot.commands.table.group import group
from bot.model import visibility
from bot.model.characters.roster import Roster
from bot.model.table import Table
from bot.store import tables
from bot.store.deleting import erasure
from bot.transfer import exporting, importing, resetting
from bot.transport import slash as option
from bot.transport.slash import slash
from rules.refusal import Refusal


@slash("export", "Download this table as a file", group)
async def export(call: Call) -> Answer:
    (await call.store.table(call.place)).require_gm(call.person, "export the table")
    made = await exporting.table_export(call)
    return Answer.private(cards.exported(made.file, made.lacks))


@slash("import", "Bring in a table from its export", group)
async def import_file(
    call: Call, file: Annotated[Upload, option.file("From /table export")]
) -> Answer:
    return await importing.bring_in(call, file, whole_table=True)


@slash("reset", "Delete everything at this table, after asking", group)
async def reset(call: Call) -> Answer:
    """A manager who is no GM gets the table's secrets only by going through with it."""
    table = await _resettable(call)
    files = [await history.transcript_file(call, None)]
    if gm := visibility.sees_npcs(table, call.person):
        backup = await exporting.table_export(call)
        files, lacks = [backup.file, *files], backup.lacks
    else:
        lacks = await exporting.scenes_elsewhere(call, table)
    channels = [table.id, *await tables.linked_channels(call.store.database, table)]
    others = [channel for channel in channels if channel != call.place.channel]
    return Answer.private(resetting.question(files, lacks, others, has_backup=gm))


async def _confirm_reset(call: Call, _address: str) -> Answer:
    table = await _resettable(call)
    if await erasure.is_empty(call.store.database, table):
        raise Refusal("This table is empty already.")
    backup = await exporting.table_export(call)
    # A new message, so that the files on the question stay where they are.
    kept = Card(message="The table's backup. `/table import` reads it.", files=[backup.file])
    return Answer([Post(kept, private=True)], then=partial(_erase, call, table))


async def _erase(call: Call, backed_up: Table) -> Answer:
    async with call.store.open(call.place) as work:
        if work.table.id != backed_up.id:
            raise Refusal("Nothing was reset: this channel has just moved to another table.")
        await work.erase(call.id)
    posts = [Post(Card(message=f"{literal(call.person.name)} has reset this table."))]
    if work.table.roster == backed_up.roster:
        return Answer(posts)
    return Answer(posts, then=partial(_hand_over_latest, call, work.table.roster))


async def _hand_over_latest(call: Call, roster: Roster) -> Answer:
    file = await exporting.characters_file(call, "characters", list(roster.by_id.values()))
    words = "A character changed while the backup was on its way. Here they all are at the end."
    return Answer.private(Card(message=words, files=[file]))


async def _resettable(call: Call) -> Table:
    table = await call.store.table(call.place)
    homeless = table.id != call.place.home and not call.directory.exists(table.id)
    if not table.managed_by(call.person):
        needed = "Manage Server" if homeless else "Manage Channels in its home channel"
        raise Refusal(f"Resetting this table takes {needed}.")
    if table.id != call.place.home and not homeless:
        raise Refusal("This channel is linked. Reset the table in its own channel, or unlink.")
    return table


ROUTES = {"reset": _confirm_reset}
