"""What changes a conflict between rounds: the GM's hand, and activated threats and errors."""

from dataclasses import replace

from bot.cards.card import Card, Form
from bot.cards.words import literal
from bot.model.scene import Scene
from bot.scenes.conflict import cards, rounds
from bot.scenes.conflict.state import ConflictPlay, members, side_name
from bot.scenes.engine import activation
from bot.scenes.engine.action import Action
from bot.scenes.engine.parts import calling
from rules.conflict.engine import SIDES, Conflict, Side, other
from rules.conflict.temper import Temper
from rules.d20.check import Activation
from rules.refusal import Refusal

_Scene = Scene[ConflictPlay]
_Action = Action[ConflictPlay]


def moved(action: _Action, scene: _Scene, conflict: Conflict) -> _Scene:
    """With the lead or a threshold changed, telling anyone who must pick again."""
    play = scene.play.moved(conflict)
    if again := [user for side, user in scene.play.pickers.items() if side not in play.pickers]:
        words = "Your choice of maneuvers has changed, so choose again. Your words are kept."
        action.notices.append(calling(Card(), list(dict.fromkeys(again)), words))
    return scene.played(play)


def adjust(action: _Action, lead: int | None, hero: int | None, foe: int | None) -> _Scene:
    play, given = action.scene.play, dict(zip(SIDES, (hero, foe), strict=True))
    conflict = play.conflict.adjust(lead, hero and abs(hero), foe and abs(foe))
    measured = tuple(side for side in play.measured if given[side] is None)
    scene = moved(action, action.scene.played(replace(play, measured=measured)), conflict)
    changes = [
        f"the {side}'s threshold to {conflict.threshold(side)}"
        for side in SIDES
        if given[side] is not None
    ]
    if lead is not None:
        changes.insert(0, f"the lead to {cards.lead_text(lead)}")
    action.told = "setting the lead and thresholds"
    deed = f"set {' and '.join(changes)}: {cards.who_leads(scene)}"
    action.note(deed, conflict.lead)
    rounds.remark(action, literal(f"{action.call.person.name} {deed}."))
    return scene


def swap_roles(action: _Action) -> _Scene:
    """The button names the hero's new role, so a double press does not swap them back."""
    scene, conflict = action.scene, action.scene.play.conflict
    role, hero = conflict.deck.roles[int(action.args[0])], side_name(scene, "hero")
    if role == conflict.role("hero"):
        raise Refusal(f"{hero} is the {role} already.")
    action.told = "swapping the roles"
    action.remark = literal(f"{action.call.person.name} swapped the roles: {hero} is the {role}.")
    return moved(action, scene, replace(conflict, hero_role=role))


def hand_over(action: _Action, side: Side, temper: Temper | None) -> _Scene:
    """Have the bot pick for a side. If the other side has picked, the round is rolled at once."""
    play, name = action.scene.play, side_name(action.scene, side)
    if temper and side == "hero":
        raise Refusal("Only the foe has a temper. For the hero, give autopilot alone.")
    if play.automatic(other(side)):
        raise Refusal("The bot plays the other side. Take that back first, with autopilot:False.")
    if side == "hero":
        play = replace(play, hero_autopilot=True)
    else:
        play = replace(play, autopilot=True).at(replace(play.conflict, temper=temper))
    action.told = f"handing {name} to the bot"
    rounds.remark(action, literal(f"🤖 {action.call.person.name} handed {name} to the bot."))
    return rounds.roll_if_ready(action, action.scene.played(play))


def take_back(action: _Action) -> _Scene:
    play = action.scene.play
    side = next(filter(play.automatic, SIDES), None)
    if side is None:
        raise Refusal("The bot plays neither side. Give autopilot:True or a temper to have it.")
    name = side_name(action.scene, side)
    action.told = f"taking {name} back from the bot"
    rounds.remark(action, literal(f"{action.call.person.name} took {name} back from the bot."))
    play = replace(play, autopilot=False, hero_autopilot=False)
    return action.scene.played(play.at(replace(play.conflict, temper=None)))


def activate(action: _Action) -> _Scene | Card | Form:
    scene, last = action.scene, action.scene.play.conflict.last
    side = scene.play.side_of(int(action.args[0]))
    erred = [each.who for each in last.play(side).assists if each.check.error] if last else []

    def apply(_action: _Action, _seat: int, what: Activation) -> _Scene:
        conflict = scene.play.conflict.activate(side, what)
        was = scene.play.conflict
        if action.spent and (conflict.lead, conflict.ending) == (was.lead, was.ending):
            action.spent = 0
            rounds.remark(action, "That leaves the lead where it was, so it costs no action point.")
        # With a lead, its note is part of the story.
        action.entries[-1] = action.entries[-1]._replace(lead=conflict.lead)
        action.recorded = True
        return moved(action, scene, conflict)

    return activation.move(
        apply,
        opponents=lambda _scene, _seat: members(scene, other(side)),
        also_erred=lambda _scene: erred,
    ).apply(action)
