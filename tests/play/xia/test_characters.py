import re

from rules.xia.sheet import DEMON_NAMES, TRIGRAMS
from tests.play.scenes.helpers import refused, table_of
from tests.play.xia.table import filled_in, pools, sent_back
from tests.rules.xia.published import CLOUD_SWORD

CHOICES = {"at4": ["heaven", "wind"], "at3": ["earth", "mist"], "at1": ["water", "mountain"]}


async def test_the_guided_form_makes_a_starting_character(game):
    g = game
    form = await g.slash(g.ada, "character create", name="Cloud Sword", guided=True)
    orders = {each["label"]: each["value"] for each in form.question("Traits")["options"]}
    choices = {**CHOICES, "traits": orders["Mental 3, Physical 2, Social 1"], "name": "Cloud Sword"}
    slip = await g.submit(g.ada, form, **{**choices, "at1": ["water", "wind"]})
    assert "Wind cannot be both 4 and 1" in slip.text
    again = await g.click(g.ada, slip, "Correct it")
    sheet = await g.submit(g.ada, again, name="Cloud Sword", at1=CHOICES["at1"])
    assert (await table_of(g)).active(g.ada.id).xia == CLOUD_SWORD
    assert "12/12" in sheet.text

    await refused(g, g.click(g.bo, sheet, "Choose secrets"))
    form = await g.click(g.ada, sheet, "Choose secrets")
    slip = await sent_back(g, g.submit(g.ada, form, secret1="Flying Cloud"))
    assert filled_in(await g.click(g.ada, slip, "Correct it")) == {"secret1": "Flying Cloud"}
    form = await g.click(g.ada, sheet, "Choose secrets")
    await g.submit(g.ada, form, secret1="Flying Cloud", specialty1="Go")
    made = (await table_of(g)).active(g.ada.id).xia
    assert (made.secrets, made.specialties) == (("Flying Cloud",), ("Go",))
    assert sheet.labels == ["Spend XP"]


async def test_experience_is_spent_in_view_of_the_table(g):
    sheet = await g.slash(g.ada, "character show")
    assert "no XP" in await refused(g, g.click(g.ada, sheet, "Spend XP"))
    await g.slash(g.gm, "counter set", name="XP", value=1, character="Lin")
    await g.slash(g.gm, "session start")
    await g.slash(g.gm, "session end", xp=3)

    async def buy(**answers):
        return await g.submit(g.ada, await g.click(g.ada, sheet, "Spend XP"), **answers)

    stale = await g.click(g.ada, sheet, "Spend XP")
    bought = await buy(buy="mountain:1")
    assert "Mountain 2" in sheet.text
    assert not bought.last.private
    assert "Lin spends 1 XP on Mountain 1 → 2, and has 3 left" in bought.last.text
    assert await pools(g, "Lin") == [10, 11, 16]
    assert "price" in (await sent_back(g, g.submit(g.ada, stale, buy="mountain:1"))).text
    for why, answers in (
        ("4 XP", {"buy": ["heaven:4"]}),
        ("a name", {"buy": ["secret"]}),
        ("takes no name", {"buy": ["mist:2"], "name": "Shadow Step"}),
        ("more than one", {"buy": ["specialty"], "name": "Brewing, Cooking"}),
    ):
        slip = await sent_back(g, buy(**answers))
        assert why in slip.text
        assert filled_in(await g.click(g.ada, slip, "Correct it")) == answers
    assert "has 2 left" in (await buy(buy="secret", name="Iron Shirt")).last.text
    await g.slash(g.ada, "undo")
    lin = (await table_of(g)).active(g.ada.id)
    assert (lin.counter("XP").value, lin.xia.secrets) == (3, ("Lightfoot Technique",))


async def test_only_their_player_or_a_gm_spends_a_characters_experience(g):
    await g.slash(g.gm, "counter set", name="XP", value=4, character="Lin")
    sheet = await g.slash(g.bo, "character show", name="Lin")
    await refused(g, g.click(g.bo, sheet, "Spend XP"))


async def test_the_helps_sheets_work_as_they_are_written(game):
    g = game
    await g.slash(g.gm, "table gm add")
    page = (await g.slash(g.gm, "help", topic="demon")).message.embeds[0].description
    assert all(f"{DEMON_NAMES[name]} ({name.title()})" in page for name in TRIGRAMS)
    typed = re.findall(r"create name:([\w ]+?)( npc:True)? sheet:([^`]+)", page)
    for name, npc, sheet in typed:
        await g.slash(g.gm, "character create", name=name, npc=bool(npc), sheet=sheet)
    made = (await table_of(g)).roster.by_id.values()
    assert [(each.xia.demon, each.xia.secrets) for each in made] == [
        (False, ("Iron Shirt",)),
        (True, ()),
    ]


async def test_an_unusual_spread_is_remarked_on_only_when_the_sheet_is_made(g):
    made = await g.slash(g.eve, "character create", name="Elder", sheet="Physical 5, Wind 1, XP 1")
    assert "A starting character's" in made.text
    await g.submit(g.eve, await g.click(g.eve, made, "Spend XP"), buy="wind:1")
    assert "starting" not in made.text + (await g.slash(g.eve, "character show")).text
