"""A dramatic conflict. Its set-up is in `sides`, and its rounds are in `picks`."""

from collections.abc import Collection
from dataclasses import replace

from bot.cards.card import Card, Option, Question
from bot.cards.words import literal
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.conflict import cards, picks, rounds, sides
from bot.scenes.conflict.cards import side_name
from bot.scenes.conflict.state import ConflictPlay, members
from bot.scenes.engine import activation
from bot.scenes.engine.action import Action, Ask
from bot.scenes.engine.kind import Kind, Move
from bot.scenes.engine.parts import calling
from rules.conflict import odds
from rules.conflict.engine import SIDES, Conflict, Pick, Side, other
from rules.d20.check import Activation
from rules.refusal import Refusal

_Scene = Scene[ConflictPlay]
_Action = Action[ConflictPlay]


def adjust(action: _Action, lead: int | None, hero: int | None, foe: int | None) -> _Scene:
    moved = action.scene.play.conflict.adjust(lead, hero and abs(hero), foe and abs(foe))
    action.told = "setting the lead and thresholds"
    thresholds = f"+{moved.hero_threshold} and −{moved.foe_threshold}"
    action.note(
        f"set the lead to {cards.lead_text(moved.lead)}, thresholds {thresholds}", moved.lead
    )
    return _lead_moved(action, moved)


def stop(action: _Action) -> _Scene:
    action.told = "ending the conflict"
    return _with(action.scene, action.scene.play.conflict.stop())


def _with(scene: _Scene, conflict: Conflict) -> _Scene:
    return scene.played(scene.play.at(conflict))


def _lead_moved(action: _Action, conflict: Conflict) -> _Scene:
    """Tell whoever's pick this has made illegal."""
    for side, user in action.scene.play.pickers.items():
        if side not in conflict.picks:
            words = "The lead has moved and your pick is no longer legal. Choose again."
            action.notices.append(calling(Card(), [user], words))
    return _with(action.scene, conflict)


def _activate(action: _Action, seat: int, what: Activation) -> _Scene:
    conflict = action.scene.play.conflict.activate(action.scene.play.side_of(seat), what)
    action.entries[-1] = action.entries[-1]._replace(
        lead=conflict.lead
    )  # puts its note in the recap
    action.recorded = True
    return _lead_moved(action, conflict)


def _opponents(scene: _Scene, seat: int) -> list[int]:
    return members(scene, other(scene.play.side_of(seat)))


def _concede(action: _Action) -> _Scene:
    scene = action.scene
    side = _confirmed_side(action) if action.args else _conceding_side(action)
    name = side_name(scene, side)
    action.told = f"{name} conceding"
    if action.gm or len(members(scene, side)) == 1:
        action.note(f"{name} conceded", scene.play.conflict.lead)
        return _with(scene, scene.play.conflict.concede(side))
    if scene.play.conceding == side:
        raise Refusal("Your side has offered to concede. A GM must confirm it.")
    words = f"{literal(name)} offers to concede. Press **Confirm concession** to accept."
    action.notices.append(calling(Card(), [scene.starter], words))
    return scene.played(replace(scene.play, conceding=side))


def _confirmed_side(action: _Action) -> Side:
    side = action.scene.play.conceding
    if not action.gm:
        raise Refusal("A party concedes only when a GM confirms it.")
    if side is None or side != action.args[0]:
        raise Refusal("That offer no longer stands.")
    return side


def _conceding_side(action: _Action) -> Side:
    own = [side for side in SIDES if sides.played_by(action, side)]
    if not own and not action.gm:
        raise Refusal(sides.NOT_IN_IT)
    if len(own) == 1 and not action.call.submitted:
        return own[0]
    # A GM who plays neither side may concede for an absent player.
    offered = own or SIDES
    for side in offered:
        if side == action.call.answers.get("side"):
            return side
    options = [Option(side_name(action.scene, side), side) for side in offered]
    raise Ask("Who concedes?", Question("side", "Side", options=options))


def _chart(action: _Action) -> Card:
    return cards.chart(action.scene.play.conflict.deck)


def _veil(play: ConflictPlay, _target: bool, _seats: Collection[int]) -> ConflictPlay:
    """Picks are secret from everyone, so all that is left of one is who made it."""
    sealed = {side: Pick("", pick.who) for side, pick in play.conflict.picks.items()}
    return replace(play, conflict=replace(play.conflict, picks=sealed)) if sealed else play


def _restore(play: ConflictPlay) -> ConflictPlay:
    return play.at(replace(play.conflict, picks={}))


def _keep(restored: ConflictPlay, undone: _Scene) -> ConflictPlay:
    """A pick that is still secret and legal stays, unless it is the very move undone."""
    now = undone.play
    same_round = now.conflict.round == restored.conflict.round
    if undone.step.fleeting or not same_round or not now.conflict.picks:
        return restored
    conflict = replace(restored.conflict, picks=now.conflict.picks).adjust()
    return replace(restored, pickers=now.pickers).at(conflict)


def _leave(scene: _Scene, seat: int, _table: Table) -> _Scene:
    conflict, side = scene.play.conflict, scene.play.side_of(seat)
    if side in conflict.picks and conflict.picks[side].who == seat:
        conflict = conflict.unpick(side)
    if (last := conflict.last) and (play := last.play(side)).pick.who == seat:
        # Their words leave with them, as deleting a person's data requires.
        silent = replace(play, pick=replace(play.pick, narration=""))
        last = replace(last, hero=silent) if side == "hero" else replace(last, foe=silent)
        conflict = replace(conflict, last=last)
    return _with(scene, conflict if members(scene, side) or conflict.ending else conflict.stop())


def _draw(scene: _Scene, table: Table) -> Card:
    conflict = scene.play.conflict
    if conflict.last and conflict.last.finished:
        return rounds.record(scene, conflict.last)
    if conflict.ending or scene.closed:
        return cards.aftermath(scene)
    rollers = sides.rollers(scene, table)
    hero, foe = (
        round(sum(rollers[seat][1] for seat in seats) / len(seats))
        for seats in (members(scene, side) for side in SIDES)
    )
    outlook = odds.outlook(conflict, hero, foe)
    return cards.board(scene, rollers, outlook.hero_wins)


def _record(scene: _Scene) -> Card | None:
    """The round that ends a conflict is told on its board."""
    conflict = scene.play.conflict
    return rounds.record(scene, conflict.last) if conflict.last and not conflict.ending else None


KIND: Kind[ConflictPlay] = Kind(
    name="conflict",
    noun="conflict",
    state=ConflictPlay,
    constants={"play": {"conflict": {"deck": True}}},
    moves={
        "pick": Move(picks.choose),
        "chart": Move(_chart, in_phase=False, on_board=False, after_end=True),
        "concede": Move(_concede),
        # Pressed on a round's record, until the next round resolves.
        "activate": Move(activation.move(_activate, opponents=_opponents).apply, on_board=False),
    },
    phase=lambda scene: str(scene.play.conflict.round),
    finished=lambda scene: scene.play.conflict.ending is not None,
    draw=_draw,
    record=_record,
    veil=_veil,
    leave=_leave,
    restore=_restore,
    keep=_keep,
    hosted=True,
    alone=True,
)
