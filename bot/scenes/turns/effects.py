"""Damage, healing and conditions, from the card of a turn order."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.cards.card import Option, Question
from bot.cards.conditions import described
from bot.cards.words import clip, dotted, listed, literal
from bot.model import visibility
from bot.model.characters.conditions import MAX_CONDITIONS, MAX_ROUNDS, Condition, Lasts, read_lasts
from bot.model.characters.counters import read_change
from bot.model.scene import Scene
from bot.scenes.engine.action import Action, Ask, read_number
from bot.scenes.turns import cards, clock, state
from bot.scenes.turns.state import TurnsPlay
from rules import names
from rules.dice import notation
from rules.dice.expression import Request
from rules.refusal import Refusal
from rules.sheets.rolls import damage_rolls, read_with_sheet

_LONGEST_REMARK = 1900
_MINUS = "-−–"
_WITH_MODIFIER = re.compile(r"(.*\S)\s+\(?([-−–+] ?[0-9]+)\)?")
_HEALING = Question("amount", "How much they recover", "Such as 7 or 1d8+WIS")
_DAMAGE = Question(
    "amount", "How much they take", "A number, or a new roll: 1d8+2, or an attack of whoever is up"
)
_WITH_DICE = re.compile(r"[-−–+] ?[0-9]*d[0-9]", re.IGNORECASE)


def change_hp(action: Action[TurnsPlay], *, heals: bool) -> Scene[TurnsPlay]:
    amount = _HEALING if heals else _DAMAGE
    reach = _within_reach(action, heals=heals)
    seats = _targets(action, "Heal" if heals else "Damage", reach, amount)
    for seat in seats:
        _require_hp(action, seat)
    typed = action.call.answers.get("amount", "").strip()
    if heals and typed.startswith(tuple(_MINUS)):
        raise Refusal("Healing is never below 0. To take hit points away, press Damage.")
    rolled = read_change(typed.lstrip(_MINUS), action.call.dice, "7 or 1d8+2", _reader(action))
    for seat in seats:
        _change(action, seat, rolled.by if heals else -rolled.by)
    scene, whom = action.scene, _whom(action, seats)
    what = f"{rolled.by} {'healing' if heals else 'damage'}"
    action.told = f"{what} to {whom}"
    action.note(dotted(f"{'gave' if heals else 'dealt'} {action.told}", rolled.working))
    results = [
        f"{literal(scene.cast[seat].name)}: "
        + cards.health(scene, action.table, seat, numbers=not scene.cast[seat].npc)
        for seat in seats
    ]
    working = rolled.working and f" ({literal(rolled.working)})"
    remark = dotted(f"{'💚' if heals else '💥'} **{what}**{working}", *results)
    action.remark = clip(remark, _LONGEST_REMARK)
    return clock.settled(action, scene)


def toggle_condition(action: Action[TurnsPlay]) -> Scene[TurnsPlay]:
    """Naming one that all of them have, with no length of time, ends it."""
    seats = _targets(
        action,
        "Set or end a condition",
        _controlled(action),
        Question("name", "Condition", "Such as Prone, or Shaken -2. Name one they have to end it"),
        Question(
            "lasts", "Lasts", "3 rounds, scene or session; the scene by default", required=False
        ),
    )
    name, modifier = _read_condition(action, seats)
    lasts, key = action.call.answers.get("lasts", "").strip(), names.fold(name)
    ending = not (lasts or modifier) and all(key in _conditions(action, seat) for seat in seats)
    condition = Condition(name, modifier, lasts=read_lasts(lasts) if lasts else "scene")
    for seat in seats:
        held = _conditions(action, seat)
        if ending:
            del held[key]
        else:  # one that they have keeps its modifier, unless another is given
            base = condition if modifier else held.get(key, condition)
            held[key] = replace(base, lasts=_from_now(action, seat, condition.lasts))
        _set_conditions(action, seat, tuple(held.values()))
    action.told = f"{'ending' if ending else 'setting'} {name} for {_whom(action, seats)}"
    action.note(f"{'ended' if ending else 'set'} {name} for {_whom(action, seats)}")
    numbers = not any(action.scene.cast[seat].npc for seat in seats)
    told = f"no longer {literal(name)}" if ending else described(condition, numbers)
    action.remark = f"**{listed(action.scene.cast[seat].name for seat in seats)}**: {told}"
    if not (ending or modifier) and _WITH_DICE.search(name):
        action.receipt = "That is only a tag. Add its dice to each roll yourself."
    return action.scene


def _from_now(action: Action[TurnsPlay], seat: int, lasts: Lasts) -> Lasts:
    """Rounds count down as a turn ends, so one that is under way is not counted."""
    is_up = seat == action.scene.play.order.current
    return min(lasts + 1, MAX_ROUNDS) if is_up and isinstance(lasts, int) else lasts


def may_know(action: Action[TurnsPlay], seat: int) -> bool:
    """Whoever stands in for a GM knows the NPCs that they made up, but no saved one."""
    held = action.scene.cast[seat].sheet_holder(action.table)
    return held is None or visibility.sees_sheet(action.table, action.call.person, held)


def _controlled(action: Action[TurnsPlay]) -> list[int]:
    members = action.scene.play.order.members
    return [seat for seat in members if action.controls(seat) and may_know(action, seat)]


def _reader(action: Action[TurnsPlay]) -> Callable[[str], Request]:
    """A name in an amount is from the sheet of whoever is up, if the presser plays them."""
    up = action.scene.play.order.current
    seat = up if up in _controlled(action) else next(iter(action.own_seats), None)
    held = None if seat is None else action.scene.cast[seat].sheet_holder(action.table)
    if held is None:
        return notation.parse
    return partial(read_with_sheet, saved={}, on_sheet=damage_rolls(held.d20), secret=held.npc)


def _within_reach(action: Action[TurnsPlay], *, heals: bool) -> list[int]:
    """On their own turn, a player can also strike an NPC or heal anyone."""
    order, cast, own = action.scene.play.order, action.scene.cast, _controlled(action)
    if order.current not in action.own_seats:
        return own
    return [seat for seat in order.members if heals or cast[seat].npc or seat in own]


def _read_condition(action: Action[TurnsPlay], seats: Sequence[int]) -> tuple[str, int]:
    """Rolls are made from sheets, so only a condition on a sheet can have a modifier."""
    typed = names.tidy(action.call.answers.get("name", ""), "condition")
    found = _WITH_MODIFIER.fullmatch(typed)
    sheets = [bool(state.character_of(action.scene, action.table, seat)) for seat in seats]
    if found and not all(sheets):
        raise Refusal(
            "A numbered or one-off NPC takes only a tag. Leave the number out, and give it as "
            "the modifier when you roll."
        )
    return (found[1], read_number(found[2])) if found else (typed, 0)


def _targets(
    action: Action[TurnsPlay], title: str, allowed: Sequence[int], *questions: Question
) -> list[int]:
    """Asks who, along with the other questions, unless it can only be one."""
    cast = action.scene.cast
    if not allowed:
        raise Refusal("You have nobody in this order. Join it with /turns add.")
    # A seat can be taken again, so its name rides along.
    values = {f"{seat}:{cast[seat].name}": seat for seat in allowed}
    if not action.call.submitted:
        options = [Option(cast[seat].name, value) for value, seat in values.items()]
        if len(options) == 1:
            raise Ask(f"{title} · {options[0].label}", *questions, args=[str(allowed[0])])
        who = Question("who", "Who", options=options, style="checkboxes", most=len(options))
        raise Ask(title, who, *questions)
    seats = [int(arg) for arg in action.args] or [
        values.get(v, -1) for v in action.call.chosen("who")
    ]
    if not seats or not set(seats) <= set(allowed):
        raise Refusal("It is no longer your turn, or that member has left. A GM can enter it.")
    return seats


def _require_hp(action: Action[TurnsPlay], seat: int) -> None:
    if state.hp_of(action.scene, action.table, seat):
        return
    actor = action.scene.cast[seat]
    if held := actor.sheet_holder(action.table):
        advice = f"Give them some with /counter set name:HP character:{held.name}."
    elif actor.npc:
        advice = "Use /turns remove, and then /turns add with hp."
    else:
        advice = "They need a sheet, from /character create."
    raise Refusal(f"{actor.name} has no HP. {advice}")


def _change(action: Action[TurnsPlay], seat: int, by: int) -> None:
    scene, play = action.scene, action.scene.play
    hp, held = state.hp_of(scene, action.table, seat), state.character_of(scene, action.table, seat)
    if hp and held and seat not in play.hp:
        action.table = action.table.put(held.with_counter(hp.changed(by)))
    elif hp:
        action.scene = scene.played(replace(play, hp={**play.hp, seat: hp.changed(by)}))


def _conditions(action: Action[TurnsPlay], seat: int) -> dict[str, Condition]:
    held = state.character_of(action.scene, action.table, seat)
    own = held.conditions if held else action.scene.play.conditions.get(seat, ())
    return {names.fold(condition.name): condition for condition in own}


def _set_conditions(action: Action[TurnsPlay], seat: int, own: tuple[Condition, ...]) -> None:
    scene, play = action.scene, action.scene.play
    if len(own) > MAX_CONDITIONS:
        raise Refusal(f"{scene.cast[seat].name} has {MAX_CONDITIONS} conditions. End one first.")
    if held := state.character_of(scene, action.table, seat):
        action.table = action.table.put(replace(held, conditions=own))
    else:
        action.scene = scene.played(replace(play, conditions={**play.conditions, seat: own}))


def _whom(action: Action[TurnsPlay], seats: Sequence[int]) -> str:
    return clip(", ".join(action.scene.cast[seat].name for seat in seats), 300)
