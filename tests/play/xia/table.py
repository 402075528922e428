"""A Xia table, and the presses of its conflict."""

from tests.play.game import LIN
from tests.play.scenes.helpers import table_of, unchanged

# Lin: Physical 3, Heaven 4, Fire 2, Wind 3, Earth 4, Water 3, Mist 2. Pools of 10, 10 and 13.
SAGE = (
    "Physical 2, Mental 3, Social 1, "
    "Heaven 4, Fire 2, Wind 4, Thunder 1, Earth 3, Water 1, Mist 3, Mountain 1"
)
DEMON = (
    "Physical 3, Social 2, Mental 1, Hell 3, Chaos 2, Storm 3, Lightning 0, Mud 2, Blood 1, "
    "Smoke 2, Bone 2; Yang Chi 37, Yin Chi 41, Physical Resilience 29; Secrets: Bone Cage"
)
ALL = ["wind", "heaven", "fire"]


async def seat(g):
    """In a physical conflict the order is Lin (4), Sage (3), Demon (3) and Mook (1)."""
    await g.slash(g.gm, "table gm add")
    await g.slash(g.ada, "character create", name="Lin", sheet=LIN)
    await g.slash(g.bo, "character create", name="Sage", sheet=SAGE)
    await g.slash(g.gm, "character create", name="Demon", sheet=DEMON, npc=True)


async def start(g, **options):
    options = {"kind": "physical", "stakes": "Tea", "hero": "everyone", "foe": "Demon", **options}
    return await g.slash(g.gm, "conflict start", **options)


def board(g):
    """The newest public card with buttons."""
    return next(each for each in reversed(g.messages()) if each.message.embeds and each.labels)


def record(g):
    """The newest card that tells what was done."""
    cards = (each for each in reversed(g.messages()) if each.message.embeds)
    return next(each for each in cards if not each.labels and "Round" in each.text)


async def press(g, who, label):
    return await g.click(who, board(g), label)


async def fill(g, who, label, /, **answers):
    return await g.submit(who, await press(g, who, label), **answers)


async def attack(g, who, target, *faces, **answers):
    form = await press(g, who, "Attack")
    seats = {each["label"]: each["value"] for each in form.question("Target")["options"]}
    g.script(*faces)
    return await g.submit(who, form, target=seats[target], **answers)


async def confirmed(g, who, label, answer):
    return await g.click(who, await press(g, who, label), answer)


async def pools(g, name):
    """Yang, Yin and Physical Resilience, as stored."""
    held = (await table_of(g)).roster.everybody[name.lower()]
    return [held.counter(each).value for each in ("Yang Chi", "Yin Chi", "Physical Resilience")]


async def sent_back(g, action):
    """The private card with which a form was turned down, having changed nothing."""
    async with unchanged(g):
        result = await action
    assert (result.private, result.labels) == (True, ["Correct it"])
    return result


def filled_in(opened):
    """What a form holds as it opens."""
    fields = (row["component"] for row in opened.form["components"])
    held = {
        field["custom_id"]: field.get("value")
        or [each["value"] for each in field.get("options", ()) if each.get("default")]
        for field in fields
    }
    return {key: value for key, value in held.items() if value}
