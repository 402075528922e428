"""What people put into a conflict's round: their secret picks, and their assists."""

from dataclasses import replace

from bot.cards.card import Button, Card, Form
from bot.cards.words import literal
from bot.model.scene import Scene
from bot.scenes.conflict import ratings, rounds, story
from bot.scenes.conflict.cards import forms
from bot.scenes.conflict.state import (
    ConflictPlay,
    Written,
    is_away,
    members,
    next_up,
    present,
    side_name,
)
from bot.scenes.engine import actors
from bot.scenes.engine.action import Action
from bot.scenes.engine.parts import calling
from rules.conflict.engine import SIDES, Pick, Side
from rules.conflict.party import Claim
from rules.d20.sheet import skill_key
from rules.refusal import Refusal

NOT_IN_IT = "You are not in this conflict. You can press Chart, or use /conflict recap."
_WORDS_KEPT = "Your words are kept for your next pick."

_Scene = Scene[ConflictPlay]
_Action = Action[ConflictPlay]


def played_by(action: _Action, side: Side) -> list[int]:
    """The seats of the presser's own characters on a side, and for a GM of its NPCs."""
    cast = action.scene.cast
    return [
        seat
        for seat in members(action.scene, side)
        if cast[seat].user == action.user or (action.gm and cast[seat].npc)
    ]


def choose(action: _Action) -> _Scene | Card | Form:
    if action.call.submitted:  # a form whose address names no round
        return _pick(action, action.args[1], replacing=False)
    scene, own = action.scene, _own_sides(action)
    for side in (
        scene.play.choosing if action.gm and set(own).isdisjoint(scene.play.choosing) else ()
    ):
        if all(is_away(scene, action.table, seat) for seat in members(scene, side)):
            return choose_for(action, side)
    if own:
        return _offer(action, own[0], played_by(action, own[0]))
    if action.gm:
        raise Refusal("You play neither side. Use /conflict pick for an absent player.")
    raise Refusal(NOT_IN_IT)


def choose_for(action: _Action, side: Side | None) -> Card | Form:
    """The form for any member of a side: by default, of the one that is holding things up."""
    play, own = action.scene.play, _own_sides(action)
    waiting = play.choosing or play.conflict.waiting
    side = side or next((each for each in waiting if each not in own), waiting[0])
    return _offer(action, side, present(action.scene, action.table, side))


def choose_again(action: _Action) -> Form:
    """In place of someone else's pick, once that has been agreed to."""
    side: Side = "hero" if action.args[0] == "hero" else "foe"
    _require_unheld(action, side)
    seats = present(action.scene, action.table, side) if action.gm else played_by(action, side)
    if not seats:
        raise Refusal(NOT_IN_IT)
    return forms.pick(action.scene, action.table, seats, _earlier(action, seats), "repick")


def assist(action: _Action) -> Form:
    seats = _may_assist(action)
    earlier = _own_assist(action, seats) or action.scene.play.unplayed.get(action.user)
    if earlier is None or earlier.who not in seats:
        return forms.assist(action.scene, seats, "")
    first = sorted(seats, key=lambda seat: seat != earlier.who)
    return forms.assist(action.scene, first, earlier.narration)


def enter(action: _Action) -> _Scene:
    """The form of a pick or an assist, which may come back after its round."""
    round_, what, seat = action.args
    scene, last = action.scene, action.scene.play.conflict.last
    if int(round_) != scene.play.conflict.round:
        by = story.stand_ins(scene, last) if last and last.number == int(round_) else []
        late = f"Round {round_} was rolled while your form was open."
        raise Refusal(" ".join([late, *by, "Use the newest card, or /board."]))
    if what == "assist":
        return _claim(action, _own_seat(action, action.call.answers.get("who") or seat))
    return _pick(action, seat, replacing=what == "repick")


def _claim(action: _Action, seat: int) -> _Scene:
    play, side = action.scene.play, action.scene.play.side_of(seat)
    claim = Claim(seat, action.call.answers.get("narration", ""))
    action.told, action.fleeting = "this round's picks and assists", True
    if (theirs := play.written.get(seat)) and theirs.words and theirs.by != action.user:
        play = _words_set_aside(action, seat, theirs)
    elif seat in play.assisting:
        action.receipt = "Your assist has your new words."
    if (kept := play.unplayed.get(action.user)) and kept.who == seat:
        play = replace(play, unplayed={u: p for u, p in play.unplayed.items() if u != action.user})
    play = replace(play, written={**play.written, seat: Written(action.user, claim.narration)})
    return action.scene.played(play.at(play.conflict.claim(side, claim)))


def _words_set_aside(action: _Action, seat: int, theirs: Written) -> ConflictPlay:
    """Someone else wrote for this character, when it was on loan."""
    play, name = action.scene.play, action.scene.cast[seat].name
    words = f"{action.call.person.name} has assisted for {name} in your place. {_WORDS_KEPT}"
    action.notices.append(calling(Card(), [theirs.by], literal(words)))
    return play.keeping(theirs.by, Pick("", seat, narration=theirs.words))


def _own_sides(action: _Action) -> list[Side]:
    """Those still to pick come first, and of those the foe's, which is the GM's usual side."""
    play = action.scene.play

    def plays(side: Side) -> bool:
        seats = set(played_by(action, side))
        return bool(seats & set(action.own_seats) if play.automatic(side) else seats)

    return sorted(filter(plays, reversed(SIDES)), key=lambda side: side in play.conflict.picks)


def _offer(action: _Action, side: Side, seats: list[int]) -> Card | Form:
    _require_unheld(action, side)
    if _picked_by_another(action, side):
        name = literal(side_name(action.scene, side))
        return Card(
            message=f"Someone has already picked for **{name}**. Replace their pick and its "
            "narration? They will be told.",
            controls=[Button("Replace pick", f"repick:{side}", "danger")],
        )
    return forms.pick(action.scene, action.table, seats, _earlier(action, seats), "pick")


def _earlier(action: _Action, seats: list[int]) -> Pick:
    """The presser's own pick or words, offered back to be changed."""
    play, side = action.scene.play, action.scene.play.side_of(seats[0])
    if play.pickers.get(side) == action.user:
        return play.conflict.picks[side]
    return _set_aside(action, side) or _own_assist(action, seats[:1]) or Pick("", seats[0])


def _set_aside(action: _Action, side: Side) -> Pick | None:
    """What a GM wrote for one side is not offered for the other."""
    play = action.scene.play
    kept = play.unplayed.get(action.user)
    return kept if kept and play.side_of(kept.who) == side else None


def _own_assist(action: _Action, seats: list[int]) -> Pick | None:
    """What the presser wrote for one of these seats, and first for one that is not assisting."""
    play = action.scene.play
    for seat in sorted(seats, key=lambda seat: seat in play.assisting):
        if (written := play.written.get(seat)) and written.by == action.user and written.words:
            return Pick("", seat, narration=written.words)
    return None


def _picked_by_another(action: _Action, side: Side) -> bool:
    return action.scene.play.pickers.get(side, action.user) != action.user


def _require_unheld(action: _Action, side: Side) -> None:
    conflict = action.scene.play.conflict
    held = conflict.picks.get(side)
    if held and not action.controls(held.who):
        name = action.scene.cast[held.who].name
        instead = "Press Assist to help." if conflict.places(side) else "Take the next one."
        raise Refusal(f"{name} holds this round for your side. {instead}")


def _own_seat(action: _Action, chosen: str) -> int:
    if int(chosen) not in action.scene.seats or not action.controls(int(chosen)):
        raise Refusal("You no longer play that character here. Press the button again.")
    return int(chosen)


def _pick(action: _Action, first_seat: str, *, replacing: bool) -> _Scene:
    scene, answers = action.scene, action.call.answers
    best = answers.get("who") == forms.BEST
    seat = _own_seat(action, first_seat if best else answers.get("who") or first_seat)
    play, side = scene.play, scene.play.side_of(seat)
    _require_unheld(action, side)
    if _picked_by_another(action, side):
        if not replacing:
            raise Refusal("Someone picked for that side while you chose. Open the form again.")
        name, by = side_name(scene, side), action.call.person.name
        words = f"{by} has picked for {name} in your place. {_WORDS_KEPT}"
        action.notices.append(calling(Card(), [play.pickers[side]], literal(words)))
        play = play.set_aside(side)
    changing = side in play.pickers
    if best:
        seat = next_up(scene, action.table, side)
    skill = _other_skill(action, side, seat)
    pick = Pick(answers.get("maneuver", ""), seat, skill, answers.get("narration", ""))
    earlier = play.conflict.picks[side] if changing else _set_aside(action, side)
    switches = play.conflict.deck.maneuver(pick.maneuver).switches_skill
    if earlier and earlier.skill == skill and not switches:  # it came with the form
        pick = replace(pick, skill=None)
    _require_a_real_switch(action, side, pick, best=best)
    # A player's pick takes the place of their assist, unless that has words the form did not show.
    assisted, conflict = _own_assist(action, [seat]), play.conflict
    if seat in action.own_seats and (not assisted or (seat == int(first_seat) and not earlier)):
        conflict = conflict.unclaim(side, seat)
        if assisted:
            play = replace(play, written={s: w for s, w in play.written.items() if s != seat})
    if _set_aside(action, side):
        play = replace(play, unplayed={u: p for u, p in play.unplayed.items() if u != action.user})
    play = replace(
        play,
        conflict=conflict.pick(side, pick),
        pickers={**play.pickers, side: action.user},
        best_rolls=tuple(each for each in play.best_rolls if each != side) + (side,) * best,
    )
    action.told, action.fleeting = "this round's picks and assists", bool(play.choosing)
    if changing:
        action.receipt = f"Your pick is now **{literal(play.conflict.picks[side].maneuver)}**."
    return rounds.roll_if_ready(action, scene.played(play))


def _other_skill(action: _Action, side: Side, seat: int) -> str | None:
    typed, person = action.call.answers.get("skill"), action.call.person
    if not typed:
        return None
    team = [action.scene.cast[each] for each in members(action.scene, side)]
    roller = action.scene.cast[seat]
    if roller.npc and roller.character:  # its modifier would be shown, for any skill tried
        action.table.require_gm(person, "choose an NPC's skill")
    return actors.skill(action.table, person, typed, team)


def _require_a_real_switch(action: _Action, side: Side, pick: Pick, *, best: bool) -> None:
    """Naming the skill that would be rolled anyway would only use it up."""
    scene, conflict = action.scene, action.scene.play.conflict
    maneuver = conflict.deck.maneuver(pick.maneuver)
    if not (pick.skill and maneuver.switches_skill):
        return
    anyone = best or conflict.team(side) == "weakest"
    seats = present(scene, action.table, side) if anyone else [pick.who]
    usual = (ratings.usual_skill(scene, action.table, seat, maneuver.type) for seat in seats)
    if set(map(skill_key, usual)) == {skill_key(pick.skill)}:
        raise Refusal(
            f"{maneuver.name} rolls {pick.skill} anyway. Name another skill, or leave it blank."
        )


def _may_assist(action: _Action) -> list[int]:
    """The presser's seats that could assist, or else a refusal that says why none can."""
    scene, conflict = action.scene, action.scene.play.conflict
    own = [seat for side in SIDES for seat in played_by(action, side)]
    if not own:
        raise Refusal(NOT_IN_IT)
    own = [seat for seat in own if len(members(scene, scene.play.side_of(seat))) > 1]
    if not own:
        raise Refusal("Nobody else is on your side. Press Choose maneuver.")
    free, refusals = [], []
    for seat in own:
        try:
            conflict.claim(scene.play.side_of(seat), Claim(seat))
            free.append(seat)
        except Refusal as refusal:
            refusals.append(refusal)
    if not free:
        raise refusals[0]
    return free
