"""Random moves by random people, with undos and restarts, at every kind of scene."""

import os
import random

import pytest
from sqlalchemy import select

from bot.model.entry import ROLLS
from bot.model.scene import MAX_CAST
from bot.scenes.engine import kinds
from bot.store import scenes as scene_store
from bot.store.schema import entries, scenes
from tests.play.game import LIN
from tests.play.scenes import helpers as h

# For a longer search: TEST_SEEDS=50 pytest tests/play/scenes/test_random_play.py
SEEDS = range(int(os.environ.get("TEST_SEEDS", "1")))
MOVES = 60
SKILL = "~*" * 25
LABEL = "*_" * 100
SKILLS = "Stealth", "Perception", "Climb"
RUNNERS_ONLY = (
    "Close", "Ready", "Roll for the rest", "Hard check", "Advantage",
    "+3", "Automatic success", "No effect", "Add consequence",
)  # fmt: skip
KINDS = "contest", "team", "request", "xia-request", "challenge", "conflict"


def longest(number):
    return f"{number:02}".rjust(50, "*")


def require_whole(shown):
    """simcord refuses what is over a limit, and this finds what was cut to stay within one."""
    assert len(shown.message.content) < 2000
    for embed in shown.message.embeds:
        assert len(embed.title) < 256
        assert len(embed.description) < 4090, embed.title


async def seat_crowd(g, system, size, burdened):
    """People with the longest names, the first few of whom have every condition there can be."""
    await g.slash(g.gm, "table gm add")
    crowd = [g.member(f"{number:_<32}") for number in range(size)]
    sheet = LIN if system == "xia" else "DEX 14, Hide 9 ranks +2 misc, Spot +3, Climb 1 rank"
    for number, who in enumerate(crowd):
        await g.slash(who, "character create", name=longest(number), sheet=sheet)
    for who in crowd[:burdened]:
        for number in range(10):
            options = {"condition": longest(number), "modifier": (-1) ** number * 999}
            await g.slash(who, "character condition", **options)
    return crowd


class Monkey:
    """Plays at random, and checks each move against who was allowed to make it."""

    def __init__(self, g, crowd, kind, seed):
        self.g, self.kind, self.random = g, kind, random.Random(f"{kind} {seed}")
        self.people = [*crowd, g.gm, g.gm, g.eve]
        self.names = [longest(number) for number in range(len(crowd))]
        self.cards, self.forms = [], []
        self.made = self.idle = 0

    async def step(self):
        g, choice = self.g, self.random.choice
        who, luck = choice(self.people), self.random.random()
        live = [card for card in self.cards[-3:] if card.controls]
        if luck < 0.02:
            await g.restart(days=choice([0, 0, 9]))
        elif self.idle > 3 or not live:  # the scene has probably run its course
            self.idle = 0
            await self.watch(g.gm, self.start)
            if self.idle:
                await self.watch(who, lambda who: g.slash(who, "board"), "command")
        elif luck < 0.08:
            await self.watch(who, self.start)
        elif luck < 0.17:
            await self.watch(choice([who, g.gm]), lambda who: g.slash(who, "undo"), "undo")
        elif luck < 0.27:
            await self.watch(choice([who, g.gm]), self.command, "command")
        elif luck < 0.33 and self.forms:
            who, form = self.forms.pop(0)
            await self.watch(who, lambda who: self.fill(who, form))
        else:
            await self.press(who, choice(live if luck < 0.95 else self.cards))

    def start(self, who):
        g, choice = self.g, self.random.choice
        first, second, *_ = self.random.sample(self.names, 2)
        hiding = choice([{}, {}, {"blind": True}, {"hide_target": True}])
        named = choice([None, "everyone", f"{first}, {second}"])
        asking = {"label": LABEL, **choice([hiding, {"hidden": "gm"}])}
        if self.kind == "contest":
            options = choice([{}, {"hidden": "gm"}, {"hidden": "blind"}, {"hidden": "self"}])
            options |= choice([{"opponent": second}, {"opponent": SKILL, "opponent_modifier": 11}])
            return h.contest(g, who, character=first, **options)
        if self.kind == "team":
            members = {"members": named} if named else {}
            return h.team(g, who, limit=choice([2, 25]), **members, **hiding)
        if self.kind in ("request", "xia-request"):
            start = h.ask if self.kind == "request" else h.ask_xia
            return start(g, who, **({"players": named} if named else {}), **asking)
        if self.kind == "challenge":
            return h.challenge(g, who, goal=LABEL, complexity=3, secondary="Climb")
        foe = choice([{"foe": self.names[0]}, {"foe": SKILL, "foe_modifier": 5}])
        kind, hero = choice(["standard", "chase"]), ", ".join(self.names[1 : choice([2, 4])])
        autopilot = choice([False, True])
        return h.conflict(g, who, kind=kind, stakes=LABEL, hero=hero, autopilot=autopilot, **foe)

    def command(self, who):
        choice = self.random.choice
        commands = [("board", {}), ("table refresh", {})] * 3
        commands.append(("character delete", {"name": choice(self.names)}))
        if self.kind == "challenge":
            commands += [("challenge roll", {"skill": choice(SKILLS)}), ("challenge end", {})]
        if self.kind == "conflict":
            commands += [("conflict set", {"lead": choice([-6, 0, 6])}), ("conflict pick", {})] * 3
            commands += [("conflict recap", {}), ("conflict end", {})]
        command, options = choice(commands)
        return self.g.slash(who, command, **options)

    async def press(self, who, card):
        g, choice = self.g, self.random.choice
        if not card.controls:
            return
        if card.private:
            who = card.reader
        endings = "Close", "Concede", "Chart", "Reveal"
        weights = [1 if each.get("label") in endings else 5 for each in card.controls]
        [control] = self.random.choices(card.controls, weights)
        if label := control.get("label"):
            if label.startswith(RUNNERS_ONLY) and not card.private and self.random.random() < 0.6:
                who = g.gm
            act = who.click(card.message, custom_id=control["custom_id"])
        else:
            act = who.select(
                card.message, [choice(control["options"])["value"]], custom_id=control["custom_id"]
            )

        async def pressed(_who):
            return g._result(await act)

        route, _, address = control["custom_id"].partition(":")
        if route == "s":
            await self.watch(who, pressed, label, int(address.partition(":")[0]))
        else:
            await self.watch(who, pressed, "undo" if route == "undo" else label)

    async def fill(self, who, opened):
        typed = {"number": ["3", "-999", "x"], "skill": ["", "", "Climb"], "secret": [SKILL]}
        answers = {}
        for field in (row["component"] for row in opened.form["components"] if "component" in row):
            key = field["custom_id"]
            if "options" in field:
                answers[key] = self.random.choice(field["options"])["value"]
            else:
                text = self.random.choice(typed.get(key, ["*" * 500]))
                answers[key] = text or ("Climb" if field.get("required") else "")
        return await self.g.submit(who, opened, **answers)

    async def watch(self, who, act, label=None, scene_id=None):
        g, database = self.g, self.g.env.bot.store.database
        before = await self.standing()
        result = await act(who)
        revisions, rolls, spent = after = await self.standing()
        if result.form or (result.refused and label != "command"):
            assert after == before, result.form or result.text
        self.made += after != before
        self.idle = self.idle + 1 if after == before else 0

        assert all(0 <= used <= 3 for used in spent.values())
        charged = {user for user, used in spent.items() if used > before[2].get(user, 0)}
        assert charged <= {who.id} or (label == "undo" and who is g.gm)
        if label == "undo" and who is not g.gm:
            assert [r for r in rolls if r.kind in ROLLS] == [
                r for r in before[1] if r.kind in ROLLS
            ]
        changed = [id_ for id_ in revisions if revisions[id_] != before[0].get(id_)]
        for id_ in changed if who is not g.gm else ():
            scene, _ = await scene_store.load(database, kinds.KINDS, id_)
            self.require_allowed(who, scene, label, rolls[len(before[1]) :])
        assert scene_id is None or changed in ([], [scene_id])

        if result.form:
            if self.random.random() < 0.8:
                await self.watch(who, lambda who: self.fill(who, result))
            else:
                self.forms.append((who, result))
            return
        for shown in result, *result.followups:
            require_whole(shown)
            shown.reader = who
            if shown.controls and all(shown.message.id != card.message.id for card in self.cards):
                self.cards.append(shown)

    def require_allowed(self, who, scene, label, rolls):
        """For a move by someone who is not a GM."""
        assert scene.starter != who.id or scene.kind in ("contest", "team")
        assert not (label or "").startswith(RUNNERS_ONLY) or scene.starter == who.id
        own = [seat for seat, actor in enumerate(scene.cast) if actor.user == who.id]
        if label and label.startswith(("Activate", "Concede", "Roll again")):
            assert own
        if label == "undo":
            return
        if scene.kind == "conflict":
            picks = scene.play.conflict.picks
            assert all(picks[s].who in own for s, by in scene.play.pickers.items() if by == who.id)
            assert own or not rolls
        elif not (label == "Roll again" and scene.secrecy):
            assert {roll.user_id for roll in rolls if roll.kind in ROLLS} <= {who.id, None}

    async def standing(self):
        database = self.g.env.bot.store.database
        revisions = await database.read(select(scenes.c.id, scenes.c.revision))
        columns = entries.c.kind, entries.c.user_id, entries.c.struck
        rolls = await database.read(select(*columns).order_by(entries.c.id, entries.c.part))
        return dict(map(tuple, revisions)), rolls, (await h.table_of(self.g)).settings.spent


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
async def test_random_play(game, kind, seed):
    crowd = await seat_crowd(game, "xia" if kind == "xia-request" else "d20", 4, burdened=1)
    monkey = Monkey(game, crowd, kind, seed)
    # Threats, errors and ties are made common, since most of the rules hang on them.
    game.env.bot.dispatcher.dice = game.dice = Loaded(monkey.random)
    for _ in range(MOVES):
        await monkey.step()
    assert monkey.made >= 5


class Loaded:
    def __init__(self, source):
        self._source = source

    def __call__(self, sides):
        return self._source.choice([1, sides, self._source.randint(1, sides)])


@pytest.mark.parametrize("system", ["d20", "xia"])
async def test_the_fullest_scenes_fit_on_their_cards(game, system):
    g = game
    crowd = await seat_crowd(g, system, MAX_CAST, burdened=3)
    g.env.bot.dispatcher.dice = lambda sides: sides
    if system == "xia":
        card = await h.ask_xia(g, label=LABEL, specialty=SKILL, secret=SKILL)
        form = await g.click(crowd[0], card, "Use secret")
        await g.submit(crowd[0], form, secret="Lightfoot Technique")
    else:
        card = await h.ask(g, label=LABEL, modifier=-999, dc=-999)
    assert "25" in await h.refused(g, g.click(g.eve, card, "Roll"))
    require_whole(card)
    await g.click(g.gm, card, "Roll for the rest")
    assert "of 25" in card.title
    if system == "d20":
        await fill_the_other_scenes(g, crowd)
    for shown in h.messages(g):
        require_whole(shown)


async def fill_the_other_scenes(g, crowd):
    card = await h.team(g, members="everyone")
    await g.together(*((who.click, card.message, {"label": "Assist"}) for who in crowd))
    await g.click(crowd[0], card, "Roll")
    await g.click(crowd[1], await h.contest(g, crowd[0], opponent=longest(1)), "Roll")
    card = await h.challenge(g, goal=LABEL, successes=100, complexity=5)
    await g.together(*((who.select, card.message, {"values": ["Stealth"]}) for who in crowd[::-1]))
    assert "25" in await h.refused(g, g.slash(g.eve, "challenge roll", skill="Climb", modifier=0))

    names = [longest(number) for number in range(MAX_CAST)]
    await h.refused(g, h.conflict(g, hero="everyone", foe="Imp", foe_modifier=0))
    hero, foe = ",".join(names[::2]), ",".join(names[1::2])
    board = await h.conflict(g, stakes=LABEL, hero=hero, foe=foe)
    for who in crowd[:2]:
        await g.pick(who, board, "Upheaval", narration="*" * 500)
    await g.slash(g.eve, "conflict recap")
