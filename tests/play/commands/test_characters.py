"""/character, short of files."""

from tests.play.commands.helpers import deny, file_of, refusal
from tests.play.game import LIN


async def test_a_sheet_is_shown_with_its_totals(game):
    g = game
    sheet = "DEX 16, Stealth 5 ranks +2 misc"
    made = await g.slash(g.ada, "character create", name=" Méi  Li ", sheet=sheet)
    assert not made.private
    for shown in made, await g.slash(g.bo, "character show", name="meili"):
        assert "Méi Li" in shown.title
        assert "Stealth +10" in shown.text
    assert "create" in await refusal(g, g.slash(g.bo, "character show"))


async def test_a_form_offers_a_mistake_back_across_restarts(game):
    g = game
    form = await g.slash(g.ada, "character create", name="Mei: the first")
    await g.restart()
    before, typo = await g.stored(), "DEX 16\nSTR 1O"
    unsaved = await g.submit(g.ada, form, name="Mei: the first", sheet=typo)
    assert unsaved.private
    assert "1O" in unsaved.message.content
    assert await g.stored() == before
    await g.restart()
    form = await g.click(g.ada, unsaved, "Correct it")
    assert form.question("Sheet")["value"] == typo
    assert form.question("Name")["value"] == "Mei: the first"
    assert "STR 10" in (await g.submit(g.ada, form, name="Mei", sheet="DEX 16\nSTR 10")).text


async def test_a_name_must_be_free_and_usable(party):
    g = party
    before = await g.stored()
    for name in "MÉI", "orlo", "Everyone", "_":
        unsaved = await g.slash(g.eve, "character create", name=name, sheet="STR 10")
        assert (unsaved.private, unsaved.labels) == (True, ["Correct it"])
        assert "Orlo" not in unsaved.text
    assert await g.stored() == before


async def test_npcs_are_for_gms(party):
    g = party
    await refusal(g, g.slash(g.admin, "character create", name="Spy", npc=True))
    assert (await g.slash(g.gm, "character create", name="Spy", sheet="STR 9", npc=True)).private
    assert "Spy" in (await g.slash(g.gm, "character list")).text
    assert "Spy" not in (await g.slash(g.admin, "character list")).text
    await g.slash(g.gm, "character use", name="spy")
    assert "Spy" in (await g.slash(g.gm, "check")).text
    form = await g.slash(g.gm, "character edit")
    await g.slash(g.gm, "table gm remove")
    assert "Spy" not in (await g.slash(g.gm, "check")).text
    before = await g.stored()
    await g.submit(g.gm, form, name="Spy", sheet="STR 18")
    assert await g.stored() == before


async def test_only_its_player_or_a_manager_changes_a_pc(party):
    g = party
    for who in g.bo, g.gm:
        for command, options in [("edit", {}), ("delete", {}), ("give", {"user": who})]:
            await refusal(g, g.slash(who, f"character {command}", name="Mei", **options))
        await refusal(g, g.slash(who, "character use", name="Mei"))
    form = await g.slash(g.admin, "character edit", name="Mei")
    sheet = form.question("Sheet")["value"].replace("DEX 16", "DEX 18")
    assert "Stealth +11" in (await g.submit(g.admin, form, name="Mai", sheet=sheet)).text
    assert "Mai" in (await g.slash(g.ada, "check")).text


async def test_an_edit_of_a_deleted_character_saves_nothing(party):
    g = party
    form = await g.slash(g.ada, "character edit")
    await g.slash(g.ada, "character delete", name="Mei")
    before = await g.stored()
    assert "deleted" in (await g.submit(g.ada, form, name="Mei", sheet="STR 9")).text
    assert await g.stored() == before


async def test_the_newest_is_active_until_another_is_chosen(party):
    g = party

    async def playing():
        shown = await g.slash(g.ada, "character show")
        return next(name for name in ("Mei", "Kit", "Wen", "Tam") if name in shown.title)

    await g.slash(g.ada, "character create", name="Kit", sheet="STR 9")
    assert await playing() == "Kit"
    await g.slash(g.ada, "character use", name="Mei")
    await g.restart()
    await g.slash(g.bo, "character give", user=g.ada)
    assert await playing() == "Mei"
    await g.slash(g.ada, "character import", file=("Wen.txt", b"STR 9"))
    assert await playing() == "Wen"
    await g.slash(g.ada, "character delete", name="Wen")
    assert await playing() == "Kit"


async def test_conditions_last_until_cleared(party):
    g = party

    async def total(skill):
        g.script(10)
        return int((await g.slash(g.ada, "check", skill=skill)).title.split()[-1])

    await refusal(g, g.slash(g.bo, "character condition", name="Mei", condition="X", modifier=1))
    await g.slash(g.gm, "character condition", name="Mei", condition="Wounded", modifier=-2)
    await g.slash(g.ada, "character condition", condition="Tools", modifier=4, skill="craft")
    assert [await total(each) for each in ("Stealth", "Craft", "Craft (kites)")] == [18, 12, 12]
    await refusal(g, g.slash(g.ada, "character condition", condition="X", modifier=1, skill="zz"))
    await refusal(g, g.slash(g.ada, "character condition", condition="Dazed"))
    assert "Wounded" in (await g.slash(g.ada, "character condition", condition="wou")).text
    assert await total("Stealth") == 20


async def test_a_condition_on_a_trigram(game):
    g = game
    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    await g.slash(g.eve, "character condition", condition="Lame", modifier=-2, skill="wind")
    for trigram, verdict in [("wind", "Failure"), ("water", "Success")]:
        g.script(5)
        assert verdict in (await g.slash(g.eve, "xia", trait="physical", trigram=trigram)).title


async def test_someone_away_is_not_among_everyone(party):
    g = party
    await refusal(g, g.slash(g.bo, "character away", name="Mei"))
    await g.slash(g.gm, "character away", name="Mei")
    assert "Mei" not in (await g.slash(g.gm, "ask check")).text
    await g.slash(g.ada, "character away")
    assert "Mei" in (await g.slash(g.gm, "ask check")).text


async def test_copying(party):
    g = party
    other = g.guild.create_text_channel("other")
    await refusal(g, g.slash(g.ada, "character copy"))
    await refusal(g, g.slash(g.ada, "character copy", new_name="Tam"))
    await refusal(g, g.slash(g.gm, "character copy", name="Orlo", to=other))
    await refusal(g, g.slash(g.ada, "character copy", to=g.guild.create_category("Games")))
    deny(g, g.bo, other, use_application_commands=True)
    await refusal(g, g.slash(g.bo, "character copy", to=other))
    await g.slash(g.ada, "character copy", to=other)
    assert "Stealth +10" in (await g.slash(g.ada, "character show", other)).text
    await g.slash(g.gm, "character copy", name="Orlo", new_name="Mate")
    await refusal(g, g.slash(g.ada, "character show", name="Mate"))
    assert "Sailing +9" in (await g.slash(g.gm, "character show", name="Mate")).text


async def test_giving(party):
    g = party
    bot = g.guild.add_member(g.env.create_user("Robot", bot=True))
    await refusal(g, g.slash(g.ada, "character give", user=bot))
    await refusal(g, g.slash(g.ada, "character give", user=g.ada))
    await g.slash(g.ada, "character use", name="Mei")
    assert not (await g.slash(g.ada, "character give", user=g.eve)).private
    assert "Mei" in (await g.slash(g.eve, "check")).text
    assert "Mei" not in (await g.slash(g.ada, "check")).text
    await g.click(g.gm, await g.slash(g.gm, "character give", name="Orlo", user=g.ada), "Give")
    assert "Sailing +9" in (await g.slash(g.ada, "character show")).text


async def test_a_deleted_character_leaves_its_scenes_and_can_come_back(party):
    g = party
    await g.slash(g.gm, "ask check", skill="Stealth")
    assert "Mei" in await refusal(g, g.slash(g.ada, "character delete", name="Me"))
    deleted = await g.slash(g.ada, "character delete", name="mei")
    assert "Mei" not in (await g.slash(g.gm, "board")).text
    assert "Stealth +10" in (await g.slash(g.ada, "character import", file=file_of(deleted))).text


async def test_nobody_is_deleted_until_their_file_has_arrived(party):
    g = party
    deny(g, attach_files=True)
    g.sim.strict_responses = g.sim.strict_follow_ups = True
    before = await g.stored()
    assert "Attach Files" in (await g.slash(g.ada, "character delete", name="Mei")).text
    assert await g.stored() == before
