"""A dramatic conflict."""

import asyncio
from collections.abc import Container
from dataclasses import replace

from bot.cards import conflict as cards
from bot.cards import rounds
from bot.cards.card import Card, Form, Option, Question
from bot.cards.conflict import members, next_up, side_name
from bot.cards.scene_parts import calling
from bot.cards.words import literal
from bot.model.entry import Entry
from bot.model.plays import ConflictPlay
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes import activation, casting, sides
from bot.scenes.kind import Kind, Move
from bot.scenes.turn import Ask, Turn
from rules.conflict import odds
from rules.conflict.engine import SIDES, Conflict, Pick, Side, other
from rules.d20.check import Activation
from rules.refusal import Refusal

_Scene = Scene[ConflictPlay]
_Turn = Turn[ConflictPlay]


def pick_for(turn: _Turn, side: Side | None) -> Form:
    """The form for any member of a side: by default, of the one that is holding things up."""
    waiting = turn.scene.play.conflict.waiting
    side = side or next((s for s in waiting if s not in _own_sides(turn)), waiting[0])
    return _form(turn, side, members(turn.scene, side))


def adjust(turn: _Turn, lead: int | None, hero: int | None, foe: int | None) -> _Scene:
    moved = turn.scene.play.conflict.adjust(lead, hero and abs(hero), foe and abs(foe))
    turn.told = "setting the lead and thresholds"
    thresholds = f"+{moved.hero_threshold} and −{moved.foe_threshold}"
    turn.note(f"set the lead to {cards.lead_text(moved.lead)}, thresholds {thresholds}", moved.lead)
    return _moved(turn, moved)


def stop(turn: _Turn) -> _Scene:
    turn.told = "ending the conflict"
    return _with(turn.scene, turn.scene.play.conflict.stop())


def _with(scene: _Scene, conflict: Conflict) -> _Scene:
    pickers = {side: user for side, user in scene.play.pickers.items() if side in conflict.picks}
    return scene.played(replace(scene.play, conflict=conflict, pickers=pickers))


def _moved(turn: _Turn, conflict: Conflict) -> _Scene:
    """Tell whoever's pick a change of lead has made illegal."""
    for side, user in turn.scene.play.pickers.items():
        if side not in conflict.picks:
            words = "The lead has moved and your pick is no longer legal. Choose again."
            turn.notices.append(calling(Card(), [user], words))
    return _with(turn.scene, conflict)


def _acting_seats(turn: _Turn, side: Side) -> list[int]:
    """The presser's own characters, and for a GM the NPCs that are not on autopilot."""
    directs = turn.gm and not (side == "foe" and turn.scene.play.autopilot)
    seats = members(turn.scene, side)
    return [s for s in seats if s in turn.own_seats or (directs and turn.scene.cast[s].npc)]


def _own_sides(turn: _Turn) -> list[Side]:
    """Those still to pick come first, and of those the foe's, which is the GM's usual side."""
    own = [side for side in reversed(SIDES) if _acting_seats(turn, side)]
    return sorted(own, key=lambda side: side in turn.scene.play.conflict.picks)


def _require_side(turn: _Turn) -> list[Side]:
    if found := _own_sides(turn):
        return found
    if turn.gm:
        raise Refusal("You play neither side. Use /conflict pick for an absent player.")
    raise Refusal("You are not in this conflict. You can press Chart, or use /conflict recap.")


def _form(turn: _Turn, side: Side, seats: list[int]) -> Form:
    play = turn.scene.play
    _require_unheld(turn, side)
    standing = play.conflict.picks.get(side) if play.pickers.get(side) == turn.user else None
    return cards.pick_form(turn.scene, side, seats, standing)


def _require_unheld(turn: _Turn, side: Side) -> None:
    held = turn.scene.play.conflict.picks.get(side)
    if held and not turn.controls(held.who):
        name = turn.scene.cast[held.who].name
        raise Refusal(f"{name} holds this round for your side. Take the next one.")


def _pick(turn: _Turn) -> _Scene | Form:
    if not turn.call.submitted:
        side = _require_side(turn)[0]
        return _form(turn, side, _acting_seats(turn, side))
    scene, answers = turn.scene, turn.call.answers
    seat = int(answers.get("who") or turn.args[1])
    if seat not in scene.seats or not turn.controls(seat):
        raise Refusal("You no longer play that character here. Press Choose maneuver again.")
    side, actor = scene.play.side_of(seat), scene.cast[seat]
    _require_unheld(turn, side)
    typed = answers.get("skill")
    skill = casting.skill(turn.table, turn.call.person, typed, [actor]) if typed else None
    pick = Pick(answers.get("maneuver", ""), seat, skill, answers.get("narration", ""))
    conflict = scene.play.conflict.pick(side, pick)
    if scene.play.autopilot and conflict.waiting == ("foe",):
        maneuver = conflict.random_maneuver("foe", turn.call.dice)
        conflict = conflict.pick("foe", Pick(maneuver.name, next_up(scene, "foe")))
    if not conflict.waiting:
        return _resolve(turn, conflict)
    turn.told, turn.fleeting = "this round's pick", True
    pickers = {**scene.play.pickers, side: turn.user}
    return scene.played(replace(scene.play, conflict=conflict, pickers=pickers))


def _resolve(turn: _Turn, conflict: Conflict) -> _Scene:
    table, parts, shown = turn.table, {}, {}
    for side, pick in conflict.picks.items():
        actor = turn.scene.cast[pick.who]
        skill = pick.skill or sides.usual_skill(table, actor, conflict.deck)
        parts[side], shown[side] = (
            actor.d20_parts(table, skill),
            sides.shown_skill(table, actor, skill),
        )
    conflict = conflict.resolve(parts, shown, turn.call.dice)
    scene = _with(turn.scene, conflict)
    scene = scene.played(replace(scene.play, conceding=None))
    if played := conflict.last:
        for play in played.hero, played.foe:
            turn.roll_logged(play.pick.who, play.maneuver, play.check, None)
        turn.told, turn.record = f"round {played.number}", rounds.record(scene, played)
        story = rounds.summary(scene, played)
        turn.entries.append(Entry("round", f"Round {played.number}", story, lead=conflict.lead))
    return scene


def _activate(turn: _Turn, seat: int, what: Activation) -> _Scene:
    conflict = turn.scene.play.conflict.activate(turn.scene.play.side_of(seat), what)
    scene = _moved(turn, conflict)
    turn.entries[-1] = turn.entries[-1]._replace(lead=conflict.lead)
    turn.record = rounds.record(scene, conflict.last) if conflict.last else None
    return scene


def _concede(turn: _Turn) -> _Scene:
    scene = turn.scene
    if turn.args:
        if not turn.gm:
            raise Refusal("A party concedes only when a GM confirms it.")
        if turn.args[0] != scene.play.conceding:
            raise Refusal("That offer no longer stands.")
        side = scene.play.conceding or "hero"
    else:
        side = _conceding_side(turn)
    name = side_name(scene, side)
    turn.told = f"{name} conceding"
    if turn.gm or len(members(scene, side)) == 1:
        turn.note(f"{name} conceded", scene.play.conflict.lead)
        return _with(scene, scene.play.conflict.concede(side))
    if scene.play.conceding == side:
        raise Refusal("Your side has offered to concede. A GM must confirm it.")
    words = f"{literal(name)} offers to concede. Press **Confirm concession** to accept."
    turn.notices.append(calling(Card(), [scene.starter], words))
    return scene.played(replace(scene.play, conceding=side))


def _conceding_side(turn: _Turn) -> Side:
    own = _require_side(turn)
    chosen = [side for side in own if turn.call.answers.get("side", side) == side]
    if len(chosen) != 1:
        options = [Option(side_name(turn.scene, side), side) for side in own]
        raise Ask("Who concedes?", Question("side", "Side", options=options))
    return chosen[0]


def _veil(play: ConflictPlay, _target: bool, _seats: Container[int]) -> ConflictPlay:
    """Picks are secret from everyone, so all that is left of one is who made it."""
    sealed = {side: Pick("", pick.who) for side, pick in play.conflict.picks.items()}
    return replace(play, conflict=replace(play.conflict, picks=sealed)) if sealed else play


def _restore(play: ConflictPlay) -> ConflictPlay:
    return replace(play, conflict=replace(play.conflict, picks={}), pickers={})


def _leave(scene: _Scene, seat: int, _table: Table) -> _Scene:
    conflict, side = scene.play.conflict, scene.play.side_of(seat)
    if side in conflict.picks and conflict.picks[side].who == seat:
        conflict = conflict.unpick(side)
    if (last := conflict.last) and (play := last.play(side)).pick.who == seat:
        silent = replace(play, pick=replace(play.pick, narration=""))
        last = replace(last, hero=silent) if side == "hero" else replace(last, foe=silent)
        conflict = replace(conflict, last=last)
    return _with(scene, conflict if members(scene, side) or conflict.ending else conflict.stop())


async def _draw(scene: _Scene, table: Table) -> Card:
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
    outlook = odds.cached_outlook(conflict, hero, foe) or await asyncio.to_thread(
        odds.outlook, conflict, hero, foe
    )
    return cards.board(scene, rollers, outlook.hero_wins)


KIND: Kind[ConflictPlay] = Kind(
    name="conflict",
    noun="conflict",
    moves={
        "pick": Move(_pick),
        "chart": Move(
            lambda turn: cards.chart(turn.scene.play.conflict.deck),
            in_phase=False,
            on_board=False,
            after_end=True,
        ),
        "concede": Move(_concede),
        "activate": activation.move(
            _activate,
            opponents=lambda scene, seat: members(scene, other(scene.play.side_of(seat))),
            in_phase=True,
            on_board=False,
            after_end=False,
            expires=False,
        ),
    },
    phase=lambda scene: str(scene.play.conflict.round),
    finished=lambda scene: scene.play.conflict.ending is not None,
    draw=_draw,
    veil=_veil,
    leave=_leave,
    restore=_restore,
    hosted=True,
    alone=True,
)
