from bot.cards.card import Button, Card, Form, Menu, Option, Picture, Question
from bot.transport import forms, reading, render
from tests.wire import limits

LONG = "x" * 5000
PICTURED = Card("Title", ["A line"], picture=Picture.of(b"png", "The lead"))


async def test_an_oversized_card_is_cut_to_discords_limits():
    options = [Option(LONG, str(number), LONG) for number in range(30)]
    controls = [Button(LONG, "a"), Menu("Pick", "b", options)]
    made = await render.message(Card(LONG, [LONG], footer=LONG, controls=controls, message=LONG))
    limits.check_message(
        {
            "content": made["content"],
            "embeds": [made["embed"].to_dict()],
            "components": made["view"].to_components(),
            "attachments": [],
            "flags": 0,
        }
    )


async def test_an_oversized_form_is_cut_to_discords_limits():
    limits.check_modal(forms.modal(Form(LONG, "a", [Question("key", LONG, LONG)])).to_dict())


async def test_one_players_pick_is_not_preselected_for_the_next():
    def defaults(value):
        question = Question("key", "Maneuver", value=value, options=[Option("Feint", "feint")])
        (row,) = forms.modal(Form("Round", "a", [question])).to_dict()["components"]
        return [option["default"] for option in row["component"]["options"]]

    assert (defaults("feint"), defaults(None)) == ([True], [False])


async def test_the_library_is_left_nothing_to_remember():
    assert (await render.message(Card("Title", controls=[Button("Go", "a")])))["view"].is_finished()
    assert forms.modal(Form("Title", "a", [Question("key", "Name")])).is_finished()


async def test_an_edit_clears_whatever_the_new_card_lacks():
    made = await render.message(Card(message="Gone"), editing=True)
    assert made == {"content": "Gone", "embed": None, "view": None, "attachments": []}


async def test_a_picture_has_alt_text():
    made = await render.message(PICTURED)
    (file,) = made["files"]
    assert (file.description, made["embed"].image.url) == (
        "The lead",
        f"attachment://{file.filename}",
    )


async def test_only_those_called_on_are_pinged():
    allowed = (await render.message(Card(message="@everyone <@1> <@2>", ping=[1])))[
        "allowed_mentions"
    ]
    assert allowed.to_dict() == {"users": [1], "parse": []}


def test_text_that_no_database_takes_is_dropped():
    assert reading.clean(" a\0b\ud800 美 ") == "ab 美"
