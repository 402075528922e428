"""How a conflict ends other than by a finisher, and what comes of its ending."""

from dataclasses import replace

from bot.cards.card import Card, Download, Form, Option, Question
from bot.cards.conditions import described
from bot.cards.words import listed, literal, prose
from bot.model.characters.conditions import Condition, read_lasts
from bot.model.scene import Scene
from bot.scenes.conflict import picks, rounds
from bot.scenes.conflict.cards import forms
from bot.scenes.conflict.state import ConflictPlay, members, side_name
from bot.scenes.conflict.story import in_words
from bot.scenes.engine.action import Action, Ask, read_number
from bot.scenes.engine.parts import calling
from rules import names
from rules.conflict.engine import SIDES, Conflict, Side, other
from rules.refusal import Refusal

_Scene = Scene[ConflictPlay]
_Action = Action[ConflictPlay]


def stop(action: _Action) -> _Scene:
    action.told = "the ending"
    return _ended(action, action.scene.play.conflict.stop())


def concede(action: _Action) -> _Scene:
    """One character concedes when its player says so, and a party when a GM agrees."""
    scene = action.scene
    if action.args:
        return _conceded(action, _offer_before_gm(action, "accept"))
    side = _conceding_side(action)
    name, winner = (literal(side_name(scene, each)) for each in (side, other(side)))
    if action.gm or len(members(scene, side)) == 1:
        if not action.call.submitted:
            question = f"Concede for **{name}**? **{winner}** would win."
            if scene.play.conceding == other(side):
                question += " To accept their offer instead, press **Confirm concession**."
            action.confirm(question, "Concede")
        return _conceded(action, side)
    if scene.play.conceding:
        raise Refusal("An offer to concede already stands. A GM must answer it first.")
    if not action.call.submitted:
        question = f"Offer to concede for **{name}**? If a GM accepts, **{winner}** wins."
        action.confirm(question, "Concede")
    action.told = f"{side_name(scene, side)} offering to concede"
    words = f"{name} offers to concede. Press **Confirm concession** or **Decline**."
    action.notices.append(calling(Card(), [scene.starter], words))
    return scene.played(replace(scene.play, conceding=side))


def decline(action: _Action) -> _Scene:
    return _offer_dropped(action, _offer_before_gm(action, "decline"), "declined")


def withdraw(action: _Action) -> _Scene:
    side = _standing_offer(action)
    if not picks.played_by(action, side):
        raise Refusal("Only the side that made the offer can withdraw it. A GM can press Decline.")
    return _offer_dropped(action, side, "withdrew")


def add_consequence(action: _Action) -> _Scene | Form:
    """A condition on any who took part. For one with no sheet of its own, it is only told."""
    scene, call = action.scene, action.call
    action.table.require_gm(call.person, "add a consequence", if_any=True)
    if not scene.play.conflict.ending:
        raise Refusal("This conflict has not ended. Until it does, use /character condition.")
    affectable = _took_part(action)
    if not call.submitted:
        return forms.consequence(scene, action.table, affectable)
    seats = [int(seat) for seat in call.chosen("who") if int(seat) in affectable]
    if not seats:
        raise Refusal("They are no longer at this table. Press Add consequence again.")
    skill, lasts = call.answers.get("skill"), call.answers.get("lasts") or "next scene"
    condition = Condition(
        names.tidy(call.answers.get("condition", ""), "condition"),
        read_number(call.answers.get("modifier") or "0"),
        names.tidy(skill, "skill") if skill else None,
        read_lasts(lasts),
    )
    for seat in seats:
        if not scene.cast[seat].copy and (held := scene.cast[seat].sheet_holder(action.table)):
            condition = replace(condition, skill=held.affectable(skill) if skill else None)
            action.table = action.table.put(held.with_condition(condition))
    who = [affectable[seat] for seat in seats]
    public = not any(scene.cast[seat].npc and scene.cast[seat].character for seat in seats)
    action.told = f"the consequence for {in_words(who)}"
    action.note(f"left {in_words(who)} {condition.name}", scene.play.conflict.lead)
    what = described(replace(condition, lasts=None), numbers=public)
    action.remark = f"📌 **{listed(who)}** · {what}, {forms.LASTS[lasts]}"
    return scene


def _ended(action: _Action, conflict: Conflict) -> _Scene:
    """Whatever was written for the round that is now never rolled can be had back."""
    play = action.scene.play
    for side in play.pickers:
        play = play.set_aside(side)
    rounds.offer_untold(action, play)
    return action.scene.played(replace(play.at(conflict), conceding=None))


def own_words(action: _Action) -> Card:
    if not (words := action.scene.play.untold.get(action.user)):
        raise Refusal("This conflict holds no untold narration of yours.")
    file = Download("narration.txt", "\n\n".join(words).encode())
    return Card("Your untold narration", prose("\n\n".join(words), 3500), files=[file])


def _conceded(action: _Action, side: Side) -> _Scene:
    action.told = f"{side_name(action.scene, side)} conceding"
    return _ended(action, action.scene.play.conflict.concede(side))


def _conceding_side(action: _Action) -> Side:
    own = [side for side in SIDES if picks.played_by(action, side)]
    if not own and not action.gm:
        raise Refusal(picks.NOT_IN_IT)
    if len(own) == 1 and not action.call.submitted:
        return own[0]
    # A GM who plays neither side may concede for an absent player.
    offered, scene = own or SIDES, action.scene
    for side in offered:
        if side == action.call.answers.get("side"):
            return side
    options = [
        Option(side_name(scene, side), side, f"{side_name(scene, other(side))} would win")
        for side in offered
    ]
    raise Ask("Who concedes?", Question("side", "Side", options=options, style="radio"))


def _standing_offer(action: _Action) -> Side:
    side = action.scene.play.conceding
    if side is None or side != action.args[0]:
        raise Refusal("That offer no longer stands.")
    return side


def _offer_before_gm(action: _Action, answer: str) -> Side:
    if not action.gm:
        raise Refusal(f"Only a GM can {answer} a party's offer. Its side can press Withdraw.")
    return _standing_offer(action)


def _offer_dropped(action: _Action, side: Side, verb: str) -> _Scene:
    offer = f"the offer of {side_name(action.scene, side)} to concede"
    action.told = f"dropping {offer}"
    action.remark = literal(f"{action.call.person.name} {verb} {offer}. Play goes on.")
    return action.scene.played(replace(action.scene.play, conceding=None))


def _took_part(action: _Action) -> dict[int, str]:
    """Names by seat. One who left and came back comes once."""
    found: dict[object, tuple[int, str]] = {}
    for seat, actor in enumerate(action.scene.cast):
        if not actor.copy and (held := actor.sheet_holder(action.table)):
            if held.id not in found or action.scene.cast[found[held.id][0]].gone:
                found[held.id] = seat, held.name
        elif actor.one_off or not actor.gone:
            found[seat, None] = seat, actor.name
    return dict(found.values())
