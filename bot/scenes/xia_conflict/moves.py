"""The actions of a Xia conflict, and its description for the pipeline."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards import checks
from bot.cards.card import Card, Form
from bot.cards.words import clip
from bot.model.characters.character import Character
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import Table
from bot.scenes.engine import drafts
from bot.scenes.engine.action import Ask
from bot.scenes.engine.kind import Kind, Move
from bot.scenes.xia_conflict import board, fighters, flow, forms, gm, record, sides, state
from bot.scenes.xia_conflict.flow import XiaAction
from bot.scenes.xia_conflict.state import Beat, XiaPlay
from rules.refusal import Refusal
from rules.xia.attack import CHANNELS, MAX_MOTION, Effects
from rules.xia.secrets import Stance
from rules.xia.sheet import YANG, Chi


def _attack_form(action: XiaAction) -> Form:
    seat, held = _awaited(action)
    name = clip(action.scene.cast[seat].name, 30)
    return Form(f"{name} attacks", "attack", forms.attack(action.scene, seat, held))


def _defence_form(action: XiaAction) -> Form:
    seat, held = _awaited(action)
    name = clip(action.scene.cast[seat].name, 30)
    return Form(f"{name} defends", "defend", forms.defence(action.scene, seat, held))


def _test_form(action: XiaAction) -> Form:
    seat, held = _awaited(action)
    name, fighter = action.scene.cast[seat].name, action.scene.play.conflict.fighters[seat]
    return Form(f"{clip(name, 30)}'s skill test", "test", forms.skill_test(fighter, held))


_FORMS = {
    "attack": _attack_form,
    "defend": _defence_form,
    "test": _test_form,
    "pools": gm.pools_form,
}


def _after_form(
    name: str, apply: Callable[[XiaAction], Scene[XiaPlay]]
) -> Callable[[XiaAction], Scene[XiaPlay] | Card | Form]:
    """A move that opens its form first, and offers it back if the answers are refused."""

    def move(action: XiaAction) -> Scene[XiaPlay] | Card | Form:
        if not action.call.submitted:
            return _FORMS[name](action)
        try:
            return apply(action)
        except Refusal as refusal:
            return drafts.refused(refusal, _FORMS[name](action), action.call, f"correct:{name}")

    return move


def _correct(action: XiaAction) -> Form:
    return drafts.refilled(_FORMS[action.args[0]](action), action.call)


def _attack(action: XiaAction) -> Scene[XiaPlay]:
    (seat, held), conflict = _awaited(action), action.scene.play.conflict
    typed = action.call.answers.get("target")
    target = next((each for each in conflict.fighters if str(each) == typed), -1)
    declared = conflict.declare(target, _effects(action, held, "attack"))
    narration = forms.read_narration(action.call)
    action.scene = action.scene.played(replace(action.scene.play, narration=narration))
    flow.narrate(action, seat, narration)
    flow.change(action, declared)
    return _done(action, seat, "attack", "yang")


def _defend(action: XiaAction) -> Scene[XiaPlay]:
    (seat, held), conflict = _awaited(action), action.scene.play.conflict
    effects = _effects(action, held, "defence")
    if action.call.chosen("keep"):
        fighter = replace(conflict.fighters[seat], standing_defence=effects.channelled)
        flow.change(action, conflict.put(seat, fighter))
    flow.resolve(action, effects, forms.read_narration(action.call))
    return _done(action, seat, "defence", "yin")


def _endure(action: XiaAction) -> Scene[XiaPlay]:
    seat, _ = _awaited(action)
    flow.resolve(action, Effects())
    return _done(action, seat, "defence")


def _skill_test(action: XiaAction) -> Scene[XiaPlay]:
    seat, _ = _awaited(action)
    actor, conflict = action.scene.cast[seat], action.scene.play.conflict
    after, narration = conflict.end_action(), forms.read_narration(action.call)
    trait, trigram, task = forms.read_skill_test(action.call)
    test = actor.xia_test(action.table, trait, trigram, task).roll(action.call.dice)
    approach = checks.approach(trait, trigram)
    flow.narrate(action, seat, narration)
    flow.tell(action, Beat(seat, conflict.order.round, narration, test=test, approach=approach))
    flow.change(action, after)
    return _done(action, seat, "skill test", "yang" if trigram in YANG else "yin")


def _pass(action: XiaAction) -> Scene[XiaPlay]:
    seat, _ = _awaited(action)
    return _passed(action, seat)


def _passed(action: XiaAction, seat: int) -> Scene[XiaPlay]:
    conflict = action.scene.play.conflict
    after = conflict.end_action()
    flow.tell(action, Beat(seat, conflict.order.round))
    flow.change(action, after)
    return _done(action, seat, "pass")


def _go_on(action: XiaAction) -> Scene[XiaPlay]:
    if not action.scene.play.stalled:
        raise Refusal("The conflict has gone on already. /board shows whose turn it is.")
    if not (action.gm or action.own_seats):
        raise Refusal("Only someone in the conflict, or a GM, can move it on.")
    action.told, action.to_bottom = "going on", True
    return flow.go_on(action)


def _standing_defence(action: XiaAction) -> Scene[XiaPlay]:
    conflict, call = action.scene.play.conflict, action.call
    seats = [
        seat
        for seat in conflict.order.members
        if action.controls(seat) and gm.may_read(action, seat)
    ]
    if not seats:
        raise Refusal("You have nobody in this conflict. Press Join or leave.")
    if not call.submitted:
        raise Ask("Standing defence", *forms.standing_defence(action.scene, seats))
    ticked = tuple(name for name in CHANNELS["defence"] if name in call.chosen("channel"))
    standing = None if call.answers.get("mode") == "ask" else ticked
    for seat in forms.read_seats(call, seats) if len(seats) > 1 else seats:
        conflict = conflict.put(seat, replace(conflict.fighters[seat], standing_defence=standing))
    flow.change(action, conflict)
    action.told = "a standing defence"
    return flow.go_on(action)


def _lapse(action: XiaAction) -> Scene[XiaPlay]:
    """Anyone with a standing defence has made it already, so whoever is awaited spends nothing."""
    conflict, seat = action.scene.play.conflict, action.scene.play.conflict.awaited
    if action.scene.play.stalled or seat is None:
        action.told, action.to_bottom = "going on", True
        return flow.go_on(action)
    if conflict.attack is None:
        return _passed(action, seat)
    flow.resolve(action, Effects())
    return _done(action, seat, "defence")


def _awaited(action: XiaAction) -> tuple[int, Character | None]:
    """The seat that is to act or defend, which must be the presser's to play."""
    conflict = action.scene.play.conflict
    if (seat := conflict.awaited) is None:
        raise Refusal("One side is left standing. Use /board, and press Finish.")
    actor = action.scene.cast[seat]
    if not (action.controls(seat) and gm.may_read(action, seat)):
        what, who = (
            "defence" if conflict.attack else "turn",
            "a GM" if actor.npc else "their player",
        )
        raise Refusal(f"That is {actor.name}'s {what}, for {who} to take.")
    return seat, fighters.character_of(action.table, actor)


def _effects(action: XiaAction, held: Character | None, stance: Stance) -> Effects:
    effects = forms.read_effects(action.call, held, stance)
    if held and effects.technique:
        action.table = action.table.put(fighters.remembering(held, effects.technique))
    return effects


def _done(action: XiaAction, seat: int, what: str, chi: Chi | None = None) -> Scene[XiaPlay]:
    """With `chi`, a PC's action can earn that chi for style, as can the one before it."""
    play, actor = action.scene.play, action.scene.cast[seat]
    if chi and not actor.npc:
        before = [each for each in play.performers if each[0] != seat][-1:]
        action.scene = action.scene.played(replace(play, performers=(*before, (seat, chi))))
    action.told, action.to_bottom = f"{actor.name}'s {what}", True
    return flow.go_on(action)


def _leave(scene: Scene[XiaPlay], seat: int, _table: Table) -> Scene[XiaPlay]:
    """When a character is deleted. Only a move can restore the others' pools."""
    play = sides.without(scene, seat).play
    return scene.played(replace(play, ended=play.ended or play.conflict.over))


def _within_limits(play: XiaPlay) -> bool:
    conflict, attack = play.conflict, play.conflict.attack
    order, strikes = conflict.order, [beat.strike for beat in play.beats if beat.strike]
    named = {*play.automatic, *play.stood_in_for, *dict(play.performers)}
    named |= {attack.attacker, attack.target} if attack else set()
    efforts = [each for s in strikes for each in (s.exchange.attack, s.exchange.defence)]
    efforts += [attack.effort] if attack else []
    return (
        sorted(order.members) == sorted(conflict.fighters)
        and named <= set(conflict.fighters) <= set(range(MAX_CAST))
        and 0 <= order.position < max(len(order.slots), 1)
        and len(play.beats) <= state.MAX_BEATS + 1
        and len(play.performers) <= 2
        and all(len(effort.parts) == 3 for effort in efforts)
        and all(len(strike.exchange.dice) <= MAX_MOTION for strike in strikes)
    )


def _has_an_ally_present(scene: Scene[XiaPlay], seat: int) -> bool:
    fighters = scene.play.conflict.fighters
    allies = (each for each in fighters.values() if each.side == fighters[seat].side)
    return any(not (each.away or each.defeated) for each in allies)


KIND: Kind[XiaPlay] = Kind(
    name=sides.NAME,
    noun="conflict",
    state=XiaPlay,
    moves={
        "attack": Move(_after_form("attack", _attack)),
        "defend": Move(_after_form("defend", _defend)),
        "endure": Move(_endure),
        "test": Move(_after_form("test", _skill_test)),
        "correct": Move(_correct, on_board=False),
        "pass": Move(_pass),
        "go": Move(_go_on),
        "standing": Move(_standing_defence, in_phase=False),
        "join": Move(sides.join_or_leave, in_phase=False),
        "style": Move(gm.award_style, "award chi for style", in_phase=False),
        "manage": Move(gm.manage, "see the NPCs' numbers", in_phase=False),
        "autopilot": Move(gm.autopilot, "leave NPCs to the bot", in_phase=False),
        "pools": Move(_after_form("pools", gm.set_pools), "set pools", in_phase=False),
        "restore": Move(gm.restore_pools, "restore the pools", after_end=True, expires=True),
        "wounds": Move(gm.keep_wounds, "keep the wounds", after_end=True, expires=True),
    },
    phase=state.phase,
    finished=lambda scene: scene.play.ended,
    current=fighters.current,
    draw=board.card,
    record=record.card,
    veil=state.veil,
    outcome=state.outcome,
    awaited=lambda scene, _table: state.awaited(scene),
    lapse=_lapse,
    passes_over=_has_an_ally_present,
    leave=_leave,
    forget=lambda play, _user: replace(play, beats=(), narration=""),
    within_limits=_within_limits,
    system="xia",
    command="conflict",
    hosted=True,
    alone=True,
)
