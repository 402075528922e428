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
    await guide.command(who, "character show")
    if guide.offers("Next"):
        await guide.press(who, "Next", "on a sheet")
    form, stale = [await guide.command(who, "character edit") for _ in range(2)]
    _saved(await guide.submit(form, {"sheet": sheet.replace("Defense 14", "Defense 9")}, "a sheet"))
    await guide.submit(stale, {}, "a sheet that has changed since")
    _saved(await guide.press(who, "Save anyway", "on a sheet"))
    await guide.set_up(who, "character create", name="Typo", sheet="STR STR")
    await guide.press(who, _CORRECT, "on a sheet")
    await guide.command(who, "character create", "for the form", name="Blank")
    await guide.command(who, "character copy", new_name="Twin")
    await guide.command(who, "character use", name=name)
    await guide.command(who, "character condition", condition="Wounded", modifier=-2, lasts="3")
    await guide.command(who, "character lend", user=gm)
    await guide.command(who, "character lend", "taking back")
    await guide.command(who, "character away")
    await guide.command(gm, "character list")
    if guide.offers("Next"):
        await guide.press(gm, "Next", "in the list of characters")
    file = (await guide.command(who, "character export")).files[0]
    await guide.command(who, "character delete", name=name)
    await guide.command(who, "character import", file=file)
    await guide.set_up(who, "character condition", condition="Wounded", name=name)
    await guide.set_up(who, "character import", file=file)
    await guide.press(who, "Replace", "in an import")
    await guide.command(who, "character give", user=gm, name="Twin")
    await guide.set_up(gm, "character create", name="Ally", sheet="STR 9", npc=True)
    await guide.command(gm, "character give", "asking", user=who, name="Ally")
    await guide.press(gm, "Give", "an NPC")
    thread = await guide.in_a_thread()
    await thread.set_up(gm, "conflict start", **{**moves.CONFLICT, "hero": "Twin"})
    await thread.command(gm, "character delete", "asking", name="Twin")
    await thread.press(gm, "Delete", "a character in a conflict")


async def privacy(guide: Guide) -> None:
    await guide.command(guide.table.players[0], "privacy export")
    await guide.command(guide.visitor, "privacy delete")
    await guide.press(guide.visitor, "Delete", "for privacy")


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
    await guide.press(player, "Characters", "on the panel")
    await guide.command(gm, "table gm add", user=player)
    await guide.command(gm, "table gm remove", user=player)
    await guide.set_up(gm, "table rules", free_activation=False)
    await guide.until("Activate threat", lambda: guide.set_up(player, "check"))
    await guide.press(player, "Activate threat")
    await guide.set_up(gm, "table show")
    await guide.press(gm, "Refresh action points", "on the panel")
    await guide.command(gm, "table rules", free_activation=True, quiet_hours="3-4")
    await guide.command(gm, "table refresh")


async def moving(guide: Guide) -> None:
    """The table is copied to another channel, which is then reset."""
    gm = guide.table.gm
    file = (await guide.command(gm, "table export")).files[0]
    await guide.command(gm, "table reset")
    await guide.press(gm, "Cancel", "on a question")
    away = await guide.in_a_new_channel()
    await away.set_up(gm, "table show")
    await away.press(gm, "Be the GM", "on the panel")
    await away.command(gm, "table import", file=file)
    if away.offers("Open here"):
        await away.press(gm, "Open here", "in an import")
    await away.set_up(gm, "table reset")
    await away.press(gm, "Reset", "with no history")


async def links(guide: Guide) -> None:
    gm, stage, away = guide.table.gm, guide.stage, await guide.in_a_new_channel()
    await away.command(gm, "table link", channel=guide.here)
    await away.command(gm, "table unlink")
    await away.set_up(gm, "character create", name=world.PARTY[0], sheet="STR 9")
    await away.command(gm, "table link", "asking about a clash", channel=guide.here)
    await away.press(gm, "Keep that table's", "in a link")
    thread = replace(away, here=await stage.thread(away.here))
    await thread.set_up(gm, "ask check", players=world.PARTY[0])
    await stage.delete(thread.here)
    await away.set_up(gm, "table unlink")
    await away.press(gm, "Go on", "in an unlink")
    await stage.delete(away.here)
    rescue = await guide.in_a_new_channel()
    await rescue.suggest(gm, "table recover", "table")
    await rescue.command(gm, "table recover")


async def reset(guide: Guide) -> None:
    await guide.set_up(guide.table.gm, "table reset")
    await guide.press(guide.table.gm, "Reset", "with the whole history, once")
