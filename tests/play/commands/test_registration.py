"""The commands as Discord is told of them."""

from bot.commands import registry
from tests.play.commands.helpers import leaves, registered
from tests.wire.limits import check_commands

_CHECK = "[skill] [dc] [modifier] [character] [hidden] [label]"
_XIA = (
    "[trait] [trigram] [difficulty] [rating] [specialty] [specialty_required] [secret] "
    "[secret_succeeds] [character] [hidden] [label]"
)
_ASK = " [players] [hide_target] [blind]"
RELEASED = {
    "check": _CHECK,
    "xia": _XIA,
    "roll": "[dice] [hidden]",
    "contest": "opponent [skill] [opponent_skill] [modifier] [opponent_modifier] [tie] "
    "[character] [hidden]",
    "team": "skill dc mode [members] [limit] [hide_target] [blind]",
    "ask check": _CHECK + _ASK,
    "ask xia": _XIA + _ASK,
    "conflict start": "kind stakes hero foe [hero_skill] [foe_skill] [hero_modifier] "
    "[foe_modifier] [hero_threshold] [foe_threshold] [autopilot]",
    "conflict pick": "[side]",
    "conflict set": "[lead] [hero_threshold] [foe_threshold]",
    "conflict end": "",
    "conflict recap": "",
    "challenge start": "goal [complexity] [level] [dc] [primary] [secondary] [successes] "
    "[failures] [time_per_check] [repeats]",
    "challenge roll": "skill [modifier] [character]",
    "challenge end": "",
    "odds check": "modifier dc",
    "odds xia": "rating [difficulty]",
    "odds contest": "modifier opponent_modifier",
    "odds team": "modifiers dc mode",
    "odds challenge": "modifier dc [complexity]",
    "odds conflict": "hero_modifier foe_modifier [hero_threshold] [foe_threshold] [kind]",
    "odds roll": "dice",
    "macro save": "name dice",
    "macro list": "",
    "macro delete": "name",
    "character create": "name [sheet] [npc]",
    "character show": "[name]",
    "character edit": "[name]",
    "character use": "name",
    "character list": "",
    "character condition": "condition [modifier] [name] [skill]",
    "character away": "[name] [away]",
    "character copy": "[name] [new_name] [to]",
    "character give": "user [name]",
    "character import": "file",
    "character export": "[name]",
    "character delete": "name",
    "table show": "",
    "table gm add": "[user]",
    "table gm remove": "[user]",
    "table rules": "[action_points] [free_activation]",
    "table refresh": "",
    "table link": "channel",
    "table unlink": "",
    "table export": "",
    "table import": "file",
    "table reset": "",
    "deck list": "",
    "deck show": "kind",
    "deck template": "",
    "deck add": "file",
    "deck remove": "kind",
    "board": "[scene]",
    "undo": "[scene]",
    "history": "[character]",
    "stats": "[character]",
    "help": "[topic]",
    "privacy export": "",
    "privacy delete": "",
}


async def test_commands_keep_their_names_and_discords_limits(game):
    check_commands(registered(game))
    found = {
        command: {each["name"] if each.get("required") else f"[{each['name']}]" for each in options}
        for command, options in leaves(game).items()
    }
    for command, released in RELEASED.items():
        options = set(released.split())
        assert {each.strip("[]") for each in options} <= {
            each.strip("[]") for each in found[command]
        }
        assert {each for each in found[command] if "[" not in each} <= options


async def test_choices_keep_their_values(game):
    for command, name, values in [
        ("check", "hidden", "self gm blind"),
        ("xia", "trait", "physical social mental"),
        ("contest", "tie", "push i-defend they-defend must-decide"),
        ("team", "mode", "weakest strongest"),
    ]:
        (option,) = (each for each in leaves(game)[command] if each["name"] == name)
        assert [choice["value"] for choice in option["choices"]] == values.split()


async def test_all_text_is_bounded_and_names_have_autocomplete(game):
    named = {"character", "skill", "kind", "trigram", "opponent", "hero", "foe", "name"}
    for command, options in leaves(game).items():
        for option in (each for each in options if each["type"] == 3):
            assert option.get("choices") or option.get("max_length"), (command, option)
            if option["name"] in named and command != "character create":
                assert option.get("autocomplete"), (command, option)


async def test_commands_are_synced_only_when_they_change(game, monkeypatch):
    def syncs():
        return sum(each.method == "PUT" for each in game.env.http_requests)

    await game.restart()
    assert syncs() == 1
    monkeypatch.setattr(registry, "COMMANDS", registry.COMMANDS[1:])
    await game.restart()
    assert syncs() == 2
    assert [scope for scope, held in game.env.backend.commands.items() if held] == [None]
    assert sorted(game.ada.available_commands(game.channel)) == sorted(leaves(game).keys())


async def test_no_privileged_intent_is_asked_for(game):
    assert [name for name, wanted in game.env.bot.intents if wanted] == ["guilds"]
