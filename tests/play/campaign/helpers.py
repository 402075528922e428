"""Fights and sessions, and reading their cards."""

import re

GUARD = "DEX 12, HP 11, Perception +2"


def board(g, where=None):
    """The newest card that has controls."""
    return [each for each in g.messages(None, where) if each.controls and each.message.embeds][-1]


def public_text(g, where=None):
    return "\n".join(shown.text for shown in g.messages(None, where))


def order(shown):
    return re.findall(r"` *−?\d+` ([^·\n]+?)(?: ·|$)", shown.text, re.MULTILINE)


def row(shown, name):
    return next(line for line in shown.text.splitlines() if f"` {name}" in line)


def up(shown):
    return re.search(r"· (.*)'s turn", shown.title)[1]


async def arm(g):
    """Mei and Tam get hit points, and the GM a Guard."""
    for name, hp in ("Mei", 18), ("Tam", 24):
        await g.slash(g.gm, "counter set", name="HP", value=hp, max=hp, character=name)
    await g.slash(g.gm, "character create", name="Guard", sheet=GUARD, npc=True)


async def fill(g, who, label, names=(), where=None, **answers):
    """Press a button of the turn order, tick these members and fill in the rest."""
    form = await g.click(who, board(g, where), label)
    if names:
        offered = {each["label"]: each["value"] for each in form.question("Who")["options"]}
        answers["who"] = [offered[name] for name in names]
    return await g.submit(who, form, **answers)


async def hit(g, amount, *names, where=None):
    return await fill(g, g.gm, "Damage", names, where, amount=str(amount))


async def sheet(g, name):
    return (await g.slash(g.gm, "character show", name=name)).text


def journal(shown):
    (data,) = shown.files.values()
    return data.decode()
