"""A request for Xia tests, with the GM's rulings on kung fu secrets."""

from collections.abc import Collection
from dataclasses import replace

from bot.cards import checks
from bot.cards.card import Card, Option, Question
from bot.cards.words import literal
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
from bot.scenes.request.state import XiaRequest, answered, missing
from rules import names
from rules.refusal import Refusal
from rules.xia.skill_test import Task


def begin(
    table: Table, person: Person, play: XiaRequest, label: str, who: str, secrecy: Secrecy
) -> Scene[XiaRequest]:
    if play.rating is None and not (play.trait and play.trigram):
        raise Refusal("Give both a trait and a trigram, or else a rating.")
    asked = request.asked(table, person, who, "xia")
    cast = tuple(replace(actor, modifier=play.rating) for actor in asked)
    play = replace(play, open_call=not cast, walk_ins=not who)
    return Scene(KIND.name, play, person.id, label, cast, secrecy)


def _roll(action: Action[XiaRequest], seat: int, task: Task | None = None) -> Scene[XiaRequest]:
    play, actor = action.scene.play, action.scene.cast[seat]
    test = actor.xia_test(action.table, play.trait, play.trigram, task or play.task)
    test = test.roll(action.call.dice, hidden_target=action.scene.secrecy.target)
    summary = checks.test_summary(checks.approach(play.trait, play.trigram), test)
    action.entries.append(Entry.of_test(actor, summary, test))
    return _unclaimed(action.scene.played(replace(play, rolls={**play.rolls, seat: test})), seat)


def _unclaimed(scene: Scene[XiaRequest], seat: int) -> Scene[XiaRequest]:
    claims = {other: secret for other, secret in scene.play.claims.items() if other != seat}
    return scene.played(replace(scene.play, claims=claims))


def _use_secret(action: Action[XiaRequest]) -> Scene[XiaRequest]:
    waiting = (action.scene.cast[s] for s in missing(action.scene) if s in action.own_seats)
    actor = request.walk_in(action) or next(waiting, None)
    if actor is None:
        raise Refusal("A player uses a secret on their own roll, before making it.")
    name = _secret_named(action, actor)
    seat, play = action.enter(actor), action.scene.play
    if play.claims.get(seat) == name:
        raise Refusal("The GM has been asked already. Wait for the ruling.")
    action.told = f"{actor.name}'s secret"
    words = f"{literal(actor.name)} uses {literal(name)}. Rule on it above."
    action.notices.append(calling(Card(), [action.scene.starter], words))
    return action.scene.played(replace(play, claims={**play.claims, seat: name}))


def _secret_named(action: Action[XiaRequest], actor: Actor) -> str:
    """One from the sheet or, where a rating replaces the sheet, any."""
    held = actor.sheet_holder(action.table) if actor.modifier is None else None
    known = held.xia.secrets if held else ()
    if held and not known:
        raise Refusal(f"{held} has no secrets on the sheet. Add them with /character edit.")
    if not action.call.submitted:
        options = [Option(name, name) for name in known] if len(known) <= MAX_OPTIONS else []
        questions = [Question("secret", "Secret", options=options)]
        if actor.needs_modifier:
            questions.append(number_question("xia"))
        raise Ask("Use a kung fu secret", *questions)
    typed = action.call.answers.get("secret", "")
    return names.match(typed, names.index(known), "secret") if held else names.tidy(typed, "secret")


def _rule(action: Action[XiaRequest]) -> Scene[XiaRequest]:
    seat, ruling, play = int(action.args[0]), action.args[1], action.scene.play
    if seat not in play.claims:
        raise Refusal("That secret has been ruled on already.")
    task = replace(play.task, secret=play.claims[seat], secret_succeeds=ruling == "success")
    action.told = f"the ruling on {action.scene.cast[seat].name}'s secret"
    return _roll(action, seat, None if ruling == "nothing" else task)


def _veil(play: XiaRequest, target: bool, seats: Collection[int]) -> XiaRequest:
    if target:
        rolls = {seat: replace(test, difficulty=None) for seat, test in play.rolls.items()}
        play = replace(play, task=replace(play.task, difficulty=0), rolls=rolls)
    rolls = {seat: FACE_DOWN_TEST if seat in seats else test for seat, test in play.rolls.items()}
    return replace(play, rolls=rolls)


def _draw(scene: Scene[XiaRequest], _table: Table) -> Card:
    return cards.xia_card(scene)


KIND: Kind[XiaRequest] = Kind(
    name="xia-request",
    noun=request.NOUN,
    state=XiaRequest,
    moves={
        **request.moves(_roll),
        "secret": Move(_use_secret),
        "rule": Move(_rule, runner_only="rule on a secret"),
    },
    phase=request.phase,
    finished=answered,
    draw=_draw,
    veil=_veil,
    leave=lambda scene, seat, _table: _unclaimed(scene, seat),
    system="xia",
    hosted=True,
)
