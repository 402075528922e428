"""Characters, decks, the table's settings, and deleting things."""

from dataclasses import replace

from bench import moves, world
from bench.report import Invalid
from bench.tour.guide import Guide
from tests.wire import File, Reply

_CORRECT = "Correct it"


def _saved(reply: Reply) -> Reply:
    """A sheet that cannot be read is the one refusal that comes as a card."""
    if moves.offers(moves.card(reply), _CORRECT):
        raise Invalid(f"A sheet was refused: {reply.text[:300]}")
    return reply


async def characters(guide: Guide) -> None:
    who, name, gm = guide.visitor, "Newcomer", guide.table.gm
    sheet = world.sheet(guide.size.skills, who.id)
    _saved(await guide.command(who, "character create", name=name, sheet=sheet))
    shown = await guide.command(who, "character show")
    if moves.offers(moves.card(shown), "Next"):
        await guide.press(who, shown, "Next", "on a sheet")
    form = await guide.command(who, "character edit")
    _saved(await guide.submit(form, {"sheet": sheet.replace("Defense 14", "Defense 9")}, "a sheet"))
    unread = await guide.set_up(who, "character create", name="Typo", sheet="STR STR")
    await guide.press(who, unread, _CORRECT, "on a sheet")
    await guide.command(who, "character create", "for the form", name="Blank")
    await guide.command(who, "character copy", new_name="Twin")
    await guide.command(who, "character use", name=name)
    await guide.command(who, "character condition", condition="Wounded", modifier=-2)
    await guide.command(who, "character away")
    listed = await guide.command(gm, "character list")
    if moves.offers(moves.card(listed), "Next"):
        await guide.press(gm, listed, "Next", "in the list of characters")
    file = (await guide.command(who, "character export")).files[0]
    await guide.command(who, "character delete", name=name)
    await guide.command(who, "character import", file=file)
    await guide.set_up(who, "character condition", condition="Wounded", name=name)
    asked = await guide.set_up(who, "character import", file=file)
    await guide.press(who, asked, "Replace", "in an import")
    await guide.command(who, "character give", user=gm, name="Twin")
    await guide.set_up(gm, "character delete", name="Twin")


async def privacy(guide: Guide) -> None:
    await guide.command(guide.table.players[0], "privacy export")
    asked = await guide.command(guide.visitor, "privacy delete")
    await guide.press(guide.visitor, asked, "Delete", "for privacy")


async def add_deck(guide: Guide) -> None:
    gm = guide.table.gm
    template = (await guide.command(gm, "deck template")).files[0]
    await guide.command(gm, "deck add", file=File("deck.toml", template.data))
    await guide.command(gm, "deck list")
    await guide.command(gm, "deck show", kind="chase")


async def remove_deck(guide: Guide) -> None:
    own = await guide.stage.autocomplete(guide.table.gm, guide.here, "deck remove", "kind")
    await guide.command(guide.table.gm, "deck remove", kind=own.choices[0]["value"])


async def settings(guide: Guide) -> None:
    gm, player = guide.table.gm, guide.table.players[0]
    await guide.command(player, "table show")
    await guide.command(gm, "table gm add", user=player)
    await guide.command(gm, "table gm remove", user=player)
    await guide.command(gm, "table rules", free_activation=True)
    await guide.command(gm, "table refresh")


async def moving(guide: Guide) -> None:
    """The table is copied to another channel, which is then reset."""
    gm = guide.table.gm
    file = (await guide.command(gm, "table export")).files[0]
    await guide.press(gm, await guide.command(gm, "table reset"), "Cancel", "on a question")
    away = replace(guide, here=await guide.stage.channel(guide.table.guild))
    await away.command(gm, "table link", channel=guide.here)
    await away.command(gm, "table unlink")
    await away.set_up(gm, "table gm add")
    await away.command(gm, "table import", file=file)
    await away.press(gm, await away.set_up(gm, "table reset"), "Reset", "with no history")


async def reset(guide: Guide) -> None:
    asked = await guide.set_up(guide.table.gm, "table reset")
    await guide.press(guide.table.gm, asked, "Reset", "with the whole history, once")
