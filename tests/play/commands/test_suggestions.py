"""Autocomplete."""

from tests.play.commands.helpers import DECK, leaves, play_everything
from tests.play.game import LIN


async def test_every_autocomplete_takes_any_text(party):
    g = party
    await play_everything(g)
    await g.slash(g.gm, "macro save", name="x" * 50, dice="d6 # " + "y" * 190)
    await g.slash(g.gm, "roll", dice="x" * 50)
    await g.slash(g.gm, "character condition", condition="Drunk", modifier=-1)
    await g.slash(g.gm, "counter set", name="Alarm", value=1)
    await g.slash(g.gm, "ask check", save_as="Lookout")
    await g.slash(g.gm, "session start")
    # An option that several commands share is tried in one of them.
    distinct = {
        (each["name"], each["description"]): command
        for command, options in leaves(g).items()
        for each in options
        if each.get("autocomplete")
    }
    for (option, _), command in distinct.items():
        # These offer nothing until a home channel is gone, a scene is open or a deck is named.
        waits = command.endswith((" recover", " remove")) or option in ("hero_role", "foe_modifier")
        assert await g.suggest(g.gm, command, option) or waits, (command, option)
        await g.suggest(g.ada, command, option, "-, (ß\\" + "ﷺ" * 44)


async def test_skills_come_with_what_they_would_roll_at(party):
    g = party
    await g.slash(g.ada, "character condition", condition="Lame", modifier=-2)
    assert (await g.suggest(g.ada, "check", "skill", "STEA"))["Stealth"].endswith("+8")
    assert list(await g.suggest(g.eve, "check", "skill", "stea")) == ["Stealth"]
    orlos = await g.suggest(g.gm, "check", "skill", "sai", character="orlo")
    assert orlos["Sailing"].endswith("+9")
    listed = await g.suggest(g.gm, "challenge start", "primary", "Climb,swi")
    assert list(listed) == ["Climb, Swim"]


async def test_characters_are_those_that_may_be_named(party):
    g = party
    for who, command, option, names in [
        (g.ada, "check", "character", ["Mei"]),
        (g.ada, "character show", "name", ["Mei", "Tam"]),
        (g.ada, "character export", "name", ["everyone", "Mei", "Tam"]),
        (g.admin, "character delete", "name", ["Mei", "Tam"]),
        (g.gm, "check", "character", ["Mei", "Tam", "Orlo"]),
    ]:
        assert list(await g.suggest(who, command, option)) == names
    assert "Mei, Tam" in await g.suggest(g.ada, "team", "members", "Mei, ")
    assert "Mei, Mei" not in await g.suggest(g.ada, "team", "members", "Mei, ")


async def test_the_xia_advisor(game):
    g = game
    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    assert len(await g.suggest(g.eve, "xia", "trigram")) == 8
    for typed, polarity in [("dodge", "Yin"), ("smashing the door", "Yang")]:
        trigram, words = next(iter((await g.suggest(g.eve, "xia", "trigram", typed)).items()))
        assert polarity in words
        # Discord sends a suggestion's words, not its value, once the command has been edited.
        for sent in trigram, words:
            rolled = await g.slash(g.eve, "xia", trait="physical", trigram=sent)
            assert trigram.title() in rolled.text
        guessed = await g.slash(g.eve, "xia", trait="physical", trigram=typed)
        assert f"“{typed}” calls for {trigram.title()}" in guessed.text
    [(sent, words)] = (await g.suggest(g.eve, "xia", "trigram", "zzzq")).items()
    assert "No trigram" in words
    assert (await g.slash(g.eve, "xia", trait="physical", trigram=sent)).refused
    assert list(await g.suggest(g.eve, "xia", "difficulty")) == list(range(0, -8, -1))
    assert list(await g.suggest(g.eve, "xia", "specialty")) == ["Calligraphy"]
    assert list(await g.suggest(g.gm, "ask xia", "secret", "foot")) == ["Lightfoot Technique"]
    assert list(await g.suggest(g.eve, "character condition", "skill", "wi")) == ["Wind"]


async def test_dcs_are_named(game):
    assert "tough" in (await game.suggest(game.ada, "check", "dc"))[15]
    assert list(await game.suggest(game.ada, "check", "dc", "17")) == [17]
    assert list(await game.suggest(game.ada, "check", "dc", "Hero")) == [30]


async def test_dice_offer_what_is_typed_then_macros_and_recent_rolls(game):
    g = game
    await g.slash(g.ada, "macro save", name="dagger", dice="d4")
    await g.slash(g.ada, "roll", dice="3d6")
    assert list(await g.suggest(g.ada, "roll", "dice")) == ["dagger", "3d6"]
    assert list(await g.suggest(g.ada, "roll", "dice", "d")) == ["d", "dagger", "3d6"]
    assert not await g.suggest(g.bo, "roll", "dice")


async def test_kinds_scenes_and_topics(party):
    g = party
    await g.slash(g.gm, "deck add", file=("sea.toml", DECK))
    assert {"chase", "sea battle"} <= set(await g.suggest(g.ada, "conflict start", "kind"))
    assert list(await g.suggest(g.gm, "deck remove", "kind")) == ["sea battle"]
    assert "xia" in await g.suggest(g.ada, "help", "topic", "xia")
    await g.slash(g.gm, "ask check", label="Who is awake? " * 14)
    await g.slash(g.ada, "contest", opponent="Rat", opponent_modifier=1, hidden="self")
    ((id_, words),) = (await g.suggest(g.bo, "board", "scene")).items()
    for sent in id_, words:
        assert "awake" in (await g.slash(g.bo, "board", scene=sent)).text
