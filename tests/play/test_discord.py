"""Discord as it really behaves, and what the transport offers every feature."""

import re

import discord
import pytest

from bot.call import Answer, Post, Retired
from bot.cards.card import Button, Card, Download, Form, Menu, Option, Question
from bot.commands import registry
from bot.store import bot_state
from bot.worker import solved
from rules.refusal import Refusal
from tests.play.game import LIN, MEI

PRIVATE_THREAD = discord.ChannelType.private_thread.value


@pytest.fixture
def press(game, monkeypatch):
    """Press a button whose handler is the given function of a call."""

    async def run(handler, who=None, where=None):
        async def route(call, _action):
            outcome = handler(call)
            return await outcome if hasattr(outcome, "__await__") else outcome

        card = Card(message="Try", controls=[Button("Go", "go")])
        await game.env.bot.dispatcher.channels.post((where or game.channel).id, Post(card))
        monkeypatch.setattr(registry, "route", route)
        return await game.click(who or game.ada, game.messages(where=where)[-1], "Go")

    return run


@pytest.fixture
def ask(press):
    """What a function of a call returns."""

    async def run(question, who=None, where=None):
        found = []

        async def handler(call):
            outcome = question(call)
            found.append(await outcome if hasattr(outcome, "__await__") else outcome)
            return Answer.private(Card(message="Asked"))

        await press(handler, who, where)
        return found[0]

    return run


async def test_a_form_shows_the_sheet_as_it_is_now(party):
    g = party
    first = await g.slash(g.ada, "character edit")
    await g.submit(g.ada, first, name="Mei", sheet=f"{MEI}, Juggling +9")
    assert "Juggling" in (await g.slash(g.ada, "character edit")).question("Sheet")["value"]


async def test_a_form_opened_before_forms_had_ids_of_their_own_still_works(party):
    g = party
    opened = await g.slash(g.ada, "character edit")
    opened.form["custom_id"] = opened.form["custom_id"].partition(":")[2]
    assert (
        "Juggling" in (await g.submit(g.ada, opened, name="Mei", sheet=f"{MEI}, Juggling +9")).text
    )


async def test_interactions_replayed_after_a_resume_change_nothing(party):
    g = party
    await g.slash(g.gm, "challenge start", goal="Find the map", dc=12)
    before = await g.stored()
    with g.sim.gateway_down():
        dead = [
            await g.ada.slash(g.channel, "character delete", name="Mei"),
            await g.ada.slash(g.channel, "check", skill="Stealth"),
            await g.gm.slash(g.channel, "undo"),
        ]
        g.sim.pass_time_unseen(40)
    await g.env.settle()
    assert not any(each.acknowledged for each in dead)
    assert await g.stored() == before
    assert not (await g.slash(g.ada, "check", skill="Stealth")).private


async def test_a_locked_thread_that_refuses_every_answer_changes_nothing(party):
    g, thread = party, party.thread()
    before = await g.stored()
    g.sim.archive(thread, locked=True)
    assert not (await g.ada.slash(thread, "check", skill="Stealth")).acknowledged
    assert await g.stored() == before


async def test_any_interaction_shows_that_a_server_has_not_left(party):
    g, database = party, party.env.bot.store.database
    g.sim.forget_bot_user(g.guild)
    await bot_state.note_departure(database, g.guild.id, 1)
    await g.suggest(g.ada, "check", "skill")
    assert not await bot_state.departed(database)


async def test_cards_and_files_are_sent_whatever_the_channel_denies(party):
    g = party
    g.sim.overwrite(g.channel, embed_links=False, attach_files=False)
    assert (await g.slash(g.ada, "check", skill="Stealth")).message.embeds
    assert (await g.slash(g.ada, "character export")).files


async def test_a_full_card_that_is_refused_loses_no_line(game, press):
    game.sim.overwrite(game.channel, embed_links=False)
    game.sim.strict_responses = True
    lines = [f"Roll {number}: {'x' * 140}" for number in range(25)]
    card = Card("Full", lines, footer="The footer", files=[Download("a.txt", b"a")])
    shown = await press(lambda _call: Answer.private(card))
    parts = [shown, *shown.followups]
    assert all(part.private for part in parts)
    assert shown.files == {"a.txt": b"a"}
    assert set("\n".join(part.text for part in parts).splitlines()) >= {*lines, "The footer"}


@pytest.mark.parametrize("denied", [False, True])
async def test_what_waits_for_a_file_happens_only_if_it_arrived(game, press, denied):
    game.sim.overwrite(game.channel, attach_files=not denied)
    game.sim.strict_responses = True

    async def then():
        return Answer.public(Card(message="Deleted"))

    copy = Post(Card(files=[Download("a.txt", b"a")]), private=True)
    shown = await press(lambda _call: Answer([copy], then=then))
    assert [each.text for each in shown.followups] == ([] if denied else ["Deleted"])
    assert ("Attach Files" in shown.text) == denied


@pytest.mark.parametrize("after", [False, True])
async def test_a_card_outlives_a_reset_connection(party, after):
    before = len(party.messages())
    party.sim.reset_next("callback", after=after)
    await party.slash(party.ada, "check", skill="Stealth", dc=15)
    assert ["vs DC 15" in each.text for each in party.messages(party.ada)[before:]] == [True]


async def test_every_label_of_every_option_stands_for_its_value(party):
    g = party
    await g.slash(g.gm, "character create", name="Lin", sheet=LIN)
    await g.slash(g.gm, "character create", name="Kit", sheet=MEI)
    await g.slash(g.gm, "macro save", name="fire", dice="8d6")
    await g.slash(g.gm, "roll", dice="2d6")
    await g.slash(g.gm, "challenge start", goal="Find the map " * 12, dc=12)
    cases = [
        ("check", "skill", {"character": "Kit"}),
        ("roll", "dice", {}),
        ("macro delete", "name", {}),
        ("xia", "trigram", {"character": "Lin", "trait": "physical"}),
        ("help", "topic", {}),
        ("board", "scene", {}),
    ]
    for command, option, others in cases:
        offered = await g.suggest(g.gm, command, option, **others)
        assert any(value != label for value, label in offered.items()), command
        for value, label in offered.items():
            texts = []
            for sent in value, label:
                await g.slash(g.gm, "macro save", name="fire", dice="8d6")
                g.script(*[2] * 20)
                shown = await g.slash(g.gm, command, **{option: sent}, **others)
                texts.append(re.sub(r"\d{17,}", "", shown.text))
            assert texts[0] == texts[1], label


async def test_a_label_from_before_the_modifier_changed_is_still_its_skill(party):
    party.script(10)
    shown = await party.slash(party.ada, "check", skill="Stealth +3", dc=20)
    assert "Success" in shown.title


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("sees_channel", [True, False])
async def test_a_menus_same_entry_works_twice(game, press, private, sees_channel):
    def handler(call):
        if call.answers:
            raise Refusal("Not that one")
        menu = Menu("Skill", "pick", [Option("Stealth", "stealth")])
        return Answer([Post(Card("Board", controls=[menu]), private)])

    board = await press(handler)
    game.sim.overwrite(game.channel, view_channel=sees_channel)
    for _ in range(2):
        told = (await game.select(game.ada, board, "stealth")).last
        assert (told.private, told.text) == (True, "Not that one")
    assert (board.title, len(board.controls)) == ("Board", 1)


@pytest.mark.parametrize("words", ["I *leap*\n\nand fall", "long " * 700, "a ``` b"])
@pytest.mark.parametrize("error", [Refusal("No."), KeyError()])
async def test_typed_words_are_offered_back(game, press, caplog, words, error):
    def handler(call):
        if call.submitted:
            raise error
        return Answer(form=Form("Say", "say", [Question("words", "Words", longest=4000)]))

    told = await game.submit(game.ada, await press(handler), words=words)
    assert told.private
    assert words.strip() in (told.message.content + b"".join(told.files.values()).decode())
    caplog.clear()


@pytest.mark.parametrize("count", [1, 3, 12])
async def test_questions_with_one_answer_and_with_several(game, press, count):
    options = [Option(f"Option {n}", str(n)) for n in range(count)]
    values = [option.value for option in options]
    questions = [
        Question("one", "One", value="0", options=options, style="radio"),
        Question("many", "Many", options=options, style="checkboxes"),
        Question("none", "None", required=False, options=options, style="checkboxes"),
    ]

    def handler(call):
        if not call.submitted:
            return Answer(form=Form("Choose", "choose", questions))
        return Answer.private(Card(message=repr([call.chosen(q.key) for q in questions])))

    told = await game.submit(game.ada, await press(handler), many=values)
    assert told.text == repr([["0"], values, []])


async def test_link_and_disabled_buttons_and_a_posts_ping(game, press):
    link = game.channel.guild.id
    controls = [
        Button.link("Open", f"https://discord.com/channels/{link}"),
        Button("No", "no", disabled=True),
    ]
    post = Post(Card("Title", controls=controls).addressed("x"), ping=[game.bo.id])
    shown = await press(lambda _call: Answer([post]))
    assert [("url" in each, each["disabled"]) for each in shown.controls] == [
        (True, False),
        (False, True),
    ]
    assert shown.pinged == {game.bo.id}


@pytest.mark.parametrize("sees_channel", [True, False])
async def test_an_old_card_is_retired_where_the_bot_may(party, press, ask, sees_channel):
    g = party
    g.script(20)
    old = await g.slash(g.ada, "check", skill="Stealth", dc=15)

    def handler(_call):
        retired = Retired(g.channel.id, old.message.id, "Undone")
        return Answer([Post(Card("New"))], retire=[retired])

    if not sees_channel:
        g.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    assert (await press(handler)).title == "New"
    assert (old.text == "Undone" and not old.controls) == sees_channel
    why = g.env.bot.dispatcher.channels.last_failure(g.channel.id)
    assert ("View Channel" in why) != sees_channel


async def test_a_handler_that_waits_for_a_worker_keeps_its_dice(game, press):
    game.script(7, 3, 20)

    def handler(call):
        first = call.dice(20)
        power = solved(pow, first, 13)
        return Answer.public(Card(message=f"{first} {power} {call.dice(6)}"))

    assert (await press(handler)).text == f"7 {7**13} 3"
    assert list(game.dice.faces) == [20]


async def test_a_call_knows_the_last_public_message_and_the_language(game, ask):
    game.sim.locale = "pl"
    assert await ask(lambda call: (call.last_message == call.origin.id, call.locale)) == (
        True,
        "pl",
    )


async def test_a_call_knows_threads_and_who_can_read_them(game, ask):
    g = game
    closed = g.guild.create_text_channel("closed")
    g.sim.overwrite(closed, g.ada, view_channel=False)
    public, private, joined = g.thread(), *(g.thread(type=PRIVATE_THREAD) for _ in range(2))
    g.sim.add_to_thread(joined, g.ada)
    g.sim.archive(public)
    assert await ask(lambda call: call.place.private, where=joined)
    assert not await ask(lambda call: call.place.private)
    assert await ask(lambda call: call.directory.parent(public.id)) == g.channel.id
    readable = {public: True, joined: True, private: False, closed: False, g.thread(closed): False}
    for channel, expected in readable.items():
        assert await ask(lambda call, id_=channel.id: call.directory.can_read(id_)) == expected


async def test_managing_goes_by_the_channel_named_or_else_by_the_server(game, ask):
    g = game
    other, gone = map(g.guild.create_text_channel, ("other", "gone"))
    g.sim.overwrite(g.channel, g.eve, manage_channels=True)
    g.sim.delete_channel(gone)
    role = g.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    staff = g.guild.add_member(g.env.create_user("Staff"), roles=[role])

    def managed(call):
        return [call.person.manages(each.id) for each in (g.channel, other, gone)]

    assert await ask(managed, g.eve) == [True, False, False]
    assert await ask(managed, g.admin) == [True, True, False]
    assert await ask(managed, staff) == [False, False, True]
    assert await ask(lambda call: [call.directory.exists(c.id) for c in (other, gone)]) == [
        True,
        False,
    ]
    assert await ask(lambda call: call.directory.names([g.bo.id, 5])) == {g.bo.id: "Bo"}
