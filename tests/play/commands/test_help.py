"""/help: its pages, their examples, and the practice games."""

import pytest

from bot.help import cards as help_pages
from tests.play.commands.helpers import leaves, refusal


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("condition", "/character condition"),
        ("export", "/table export"),
        ("sheet", "/character create"),
        ("odds", "/odds check"),
        ("privacy", "/privacy delete"),
        ("Initiative", "/turns start"),
        ("how do I undo", "Redo"),
        ("hit points", "/counter"),
        ("dedline", "deadline"),
    ],
)
async def test_an_everyday_word_finds_its_page(game, typed, shown):
    assert shown in (await game.slash(game.eve, "help", topic=typed)).text


async def test_every_command_finds_a_page_that_shows_it(game):
    def is_shown(command):
        text = "\n".join(help_pages.page(help_pages.matching(f"/{command}")[0]).lines)
        return f"/{command.split()[0]}" in text and command.split()[-1] in text

    assert [command for command in leaves(game) if not is_shown(command)] == []
    await refusal(game, game.slash(game.eve, "help", topic="zzzq"))


def newest(g, who):
    return g.messages(who)[-1]


async def fill(g, who, opened):
    """With a finisher if there is one, and every trigram."""
    answers = {}
    for field in (row["component"] for row in opened.form["components"] if "component" in row):
        if field.get("required", True) and field.get("options"):
            answers[field["custom_id"]] = field["options"][0]["value"]
        elif field["custom_id"] == "channel":
            answers["channel"] = [each["value"] for each in field["options"]]
    return await g.submit(who, opened, **answers)


@pytest.mark.parametrize("lesson", ["Try a check", "Try a chase", "Try a Xia fight"])
async def test_practice_is_played_to_its_end_with_no_typing_and_leaves_nothing(party, lesson):
    g = party
    before, public = await g.stored(), len(g.messages())
    await g.click(g.eve, await g.slash(g.eve, "help"), lesson)
    tips = set()
    for _ in range(60):
        card = newest(g, g.eve)
        tips.add(card.message.content)
        if "Try a chase" in card.labels:
            break
        assert card.labels, card.text
        label = next(
            each
            for each in ("Roll again", "Choose maneuver", "Defend", "Attack")
            if each in card.labels
        )
        pressed = await g.click(g.eve, card, label)
        if pressed.form:
            await fill(g, g.eve, pressed)
    assert "Try a chase" in card.labels
    assert len(tips) >= 3
    assert all(tip.startswith("🎓") for tip in tips)
    assert (await g.stored(), len(g.messages())) == (before, public)


async def test_two_people_practise_apart_and_an_old_card_says_that_it_is_over(game):
    g = game
    first, second = [
        await g.click(who, await g.slash(who, "help"), "Try a chase") for who in (g.ada, g.bo)
    ]
    await fill(g, g.ada, await g.click(g.ada, first, "Choose maneuver"))
    assert "Round 1" in second.title
    assert "% to win" in second.text
    await g.restart()
    assert "/help" in await refusal(g, g.click(g.bo, second, "Choose maneuver"))


@pytest.mark.parametrize(
    ("word", "topic"),
    [("oops", "gm"), ("fight", "turns"), ("surrender", "conflicts"), ("timer", "deadlines"),
     ("afk", "characters"), ("level up", "characters"), ("monster", "characters")],
)  # fmt: skip
def test_a_word_that_no_page_shows_still_finds_one(word, topic):
    assert help_pages.matching(word)[0] == topic


async def test_a_card_of_an_earlier_practice_says_that_it_is_over(game):
    g, page = game, await game.slash(game.ada, "help")
    check = await g.click(g.ada, page, "Try a check")
    await g.click(g.ada, page, "Try a chase")
    assert "practice is over" in await refusal(g, g.click(g.ada, check, "Roll again"))
