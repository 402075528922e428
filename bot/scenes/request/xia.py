"""A request for Xia tests, with the GM's rulings on specialties and kung fu secrets."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from bot.cards import checks
from bot.cards.card import Card, Option, Question
from bot.cards.words import dotted, literal
from bot.model.actor import Actor
from bot.model.entry import Entry
from bot.model.people import Person
from bot.model.scene import Scene
from bot.model.secrecy import FACE_DOWN_TEST, Secrecy
from bot.model.table import Table
from bot.scenes.engine.action import MAX_OPTIONS, Action, Ask, number_question
from bot.scenes.engine.kind import Kind, Move
from bot.scenes.engine.parts import calling
from bot.scenes.request import cards
from bot.scenes.request import moves as request
from bot.scenes.request.state import (
    Offer,
    XiaRequest,
    answered,
    free_to_roll,
    missing,
    outcome,
    unruled,
)
from rules import names
from rules.refusal import Refusal
from rules.xia.sheet import KNACKS, Knack
from rules.xia.skill_test import SkillTest

MAX_OFFERS = 4  # for one roll


def begin(
    table: Table, person: Person, play: XiaRequest, label: str, who: str, secrecy: Secrecy
) -> Scene[XiaRequest]:
    if play.rating is None and not (play.trait and play.trigram):
        raise Refusal("Give both a trait and a trigram, or else a rating.")
    asked = request.asked(table, person, who, "xia")
    cast = tuple(replace(actor, modifier=play.rating) for actor in asked)
    holders = filter(None, (actor.sheet_holder(table) for actor in cast))
    task = play.task.spelt_as([held.xia for held in holders if not held.npc or table.is_gm(person)])
    play = replace(play, task=task, open_call=not cast, walk_ins=not who)
    return Scene(KIND.name, play, person.id, label, cast, secrecy)


def settle_the_certain(action: Action[XiaRequest]) -> Scene[XiaRequest]:
    """Nobody waits to press for a result that neither a die nor an offer could change.

    Under any secrecy everyone does, since not waiting would tell the result.
    """
    for seat in () if action.scene.secrecy else missing(action.scene):
        actor = action.scene.cast[seat]
        succeeded = None if actor.needs_modifier else _test(action, seat).succeeded
        hopeless = succeeded is False and all(_to_offer(action, actor, k) == () for k in KNACKS)
        if succeeded or hopeless:
            action.scene = _roll(action, seat)
    return action.scene


def _test(action: Action[XiaRequest], seat: int) -> SkillTest:
    play, actor = action.scene.play, action.scene.cast[seat]
    return actor.xia_test(action.table, play.trait, play.trigram, play.task_for(seat))


def _roll(action: Action[XiaRequest], seat: int) -> Scene[XiaRequest]:
    play = action.scene.play
    test = _test(action, seat).roll(action.call.dice, hidden_target=action.scene.secrecy.target)
    summary = checks.test_summary(checks.approach(play.trait, play.trigram), test)
    summary = dotted(summary, *map(str, play.task_for(seat).rulings))
    action.entries.append(Entry.of_test(action.scene.cast[seat], summary, test))
    return action.scene.played(replace(play, rolls={**play.rolls, seat: test}))


def _to_offer(action: Action[XiaRequest], actor: Actor, knack: Knack) -> tuple[str, ...] | None:
    """None where a rating replaces the sheet, so that anything may be offered."""
    held = actor.sheet_holder(action.table) if actor.modifier is None else None
    if held is None:
        return None
    counted = names.fold(action.scene.play.task.specialty or "") if knack == "specialty" else ""
    return tuple(name for name in held.xia.knacks(knack) if names.fold(name) != counted)


def _offer(action: Action[XiaRequest], knack: Knack) -> Scene[XiaRequest]:
    waiting = (action.scene.cast[s] for s in missing(action.scene) if s in action.own_seats)
    actor = request.walk_in(action) or next(waiting, None)
    if actor is None:
        raise Refusal(f"A player uses a {knack} on their own roll, before making it.")
    name = _named(action, actor, knack)
    seat, play = action.enter(actor), action.scene.play
    own = [(each.knack, names.fold(each.name)) for each in play.offered if each.seat == seat]
    if (knack, names.fold(name)) in own:
        raise Refusal("The GM has been asked about that already. Wait for the ruling.")
    if len(own) >= MAX_OFFERS:
        raise Refusal(f"One roll takes {MAX_OFFERS} offers. Wait for the rulings.")
    action.told = f"{actor.name}'s {knack}"
    words = f"{literal(actor.name)} uses {literal(name)}. Rule on it above."
    action.notices.append(calling(Card(), [action.scene.starter], words))
    return action.scene.played(play.with_offers(*play.offered, Offer(seat, knack, name)))


def _named(action: Action[XiaRequest], actor: Actor, knack: Knack) -> str:
    known = _to_offer(action, actor, knack)
    if known == ():
        raise Refusal(f"{actor.name} has no {knack} to add to this test. Press Roll.")
    if not action.call.submitted:
        options = [Option(name, name) for name in known or ()]
        questions = [
            Question(knack, knack.title(), options=options * (len(options) <= MAX_OPTIONS))
        ]
        if actor.needs_modifier:
            questions.append(number_question("xia"))
        raise Ask(f"Use a {knack}", *questions)
    typed = action.call.answers.get(knack, "")
    return names.match(typed, names.index(known), knack) if known else names.tidy(typed, knack)


def _rule(action: Action[XiaRequest]) -> Scene[XiaRequest]:
    """The last ruling on someone's offers makes their roll."""
    play, seat, offers = action.scene.play, int(action.args[0]), list(action.scene.play.offered)
    first = next((place for place, each in enumerate(offers) if each.seat == seat), -1)
    place = int(action.args[2]) if action.args[2:] else first
    offer = unruled(action.scene).get(place)
    if offer is None:
        raise Refusal("That offer has been ruled on already.")
    worth = next(each for each in play.worths(offer) if each == action.args[1])
    offers[place] = replace(offer, worth=worth)
    action.told = f"the ruling on {action.scene.cast[seat].name}'s {offer.knack}"
    action.scene = action.scene.played(play.with_offers(*offers))
    action.result = seat in free_to_roll(action.scene)
    return _roll(action, seat) if action.result else action.scene


def _veil(play: XiaRequest, target: bool, seats: Collection[int]) -> XiaRequest:
    if target:
        rolls = {seat: replace(test, difficulty=None) for seat, test in play.rolls.items()}
        play = replace(play, task=replace(play.task, difficulty=0), rolls=rolls)
    rolls = {seat: FACE_DOWN_TEST if seat in seats else test for seat, test in play.rolls.items()}
    if told := [each for each in play.offers if each.seat in seats and each.seat in rolls]:
        play = replace(
            play, offers=tuple(replace(o, worth=None) if o in told else o for o in play.offers)
        )
    return replace(play, rolls=rolls)


def _draw(scene: Scene[XiaRequest], _table: Table) -> Card:
    return cards.xia_card(scene)


KIND: Kind[XiaRequest] = Kind(
    name="xia-request",
    noun=request.NOUN,
    state=XiaRequest,
    moves={
        **request.moves(_roll),
        **{knack: Move(partial(_offer, knack=knack)) for knack in KNACKS},
        "rule": Move(_rule, runner_only="rule on an offer"),
    },
    phase=request.phase,
    finished=answered,
    draw=_draw,
    veil=_veil,
    outcome=outcome,
    awaited=lambda scene, _table: free_to_roll(scene),
    lapse=lambda action: request.lapse(action, _roll),
    system="xia",
    gathers=lambda scene: scene.play.open_call,
    hosted=True,
)
