"""What only whoever runs a Xia conflict does."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Card, Form, Option, Question
from bot.cards.words import clip
from bot.model import visibility
from bot.model.scene import Scene
from bot.scenes.engine.action import Ask, read_number
from bot.scenes.xia_conflict import board, fighters, flow, forms
from bot.scenes.xia_conflict.flow import XiaAction
from bot.scenes.xia_conflict.state import XiaPlay
from rules.refusal import Refusal
from rules.xia.fighter import STYLE_AWARDS, Side
from rules.xia.sheet import POOL_NAMES, Pool


def may_read(action: XiaAction, seat: int) -> bool:
    held = fighters.character_of(action.table, action.scene.cast[seat])
    return held is None or visibility.sees_sheet(action.table, action.call.person, held)


def manage(action: XiaAction) -> Card:
    return board.for_gm(action.scene, [seat for seat in _npcs(action) if may_read(action, seat)])


def award_style(action: XiaAction) -> Scene[XiaPlay]:
    play, (seat, amount) = action.scene.play, map(int, action.args)
    chi = dict(play.performers).get(seat)
    if chi is None or amount not in STYLE_AWARDS:
        raise Refusal("That action has had its award, or others have acted since.")
    name, fighter = action.scene.cast[seat].name, play.conflict.fighters[seat]
    awarded = fighter.awarded(chi, amount)
    gained = sum(awarded.left(pool) - fighter.left(pool) for pool in ("yang", "yin"))
    if not gained:
        raise Refusal(f"{name}'s chi is full, so there is no room for more.")
    others = tuple(each for each in play.performers if each[0] != seat)
    action.scene = action.scene.played(replace(play, performers=others))
    flow.change(action, play.conflict.put(seat, awarded))
    flow.announce(action, f"{name}'s chi for style", "✨", f"{name} gains {gained} chi for style.")
    return action.scene


def autopilot(action: XiaAction) -> Scene[XiaPlay]:
    scene, npcs = action.scene, _npcs(action)
    if not npcs:
        raise Refusal("There are no NPCs in this conflict.")
    if not action.call.submitted:
        asked = forms.seats_question(scene, npcs, "The bot attacks and defends for")
        ticked = tuple(str(seat) for seat in npcs if seat in scene.play.automatic)
        raise Ask("Leave NPCs to the bot", asked._replace(value=ticked, required=False))
    chosen = tuple(forms.read_seats(action.call, npcs))
    action.scene, action.told = scene.played(replace(scene.play, automatic=chosen)), "autopilot"
    return flow.go_on(action)


def hand_over(action: XiaAction, side: Side) -> Scene[XiaPlay]:
    play, seats = action.scene.play, _seats_of(action, side)
    new = [seat for seat in seats if not fighters.is_automatic(play, seat)]
    if not new:
        raise Refusal("The bot plays that side already. autopilot:False hands it back.")
    npcs = [seat for seat in new if seat in _npcs(action)]
    pcs = [seat for seat in new if seat not in npcs]
    handed = replace(
        play, automatic=(*play.automatic, *npcs), stood_in_for=(*play.stood_in_for, *pcs)
    )
    action.scene = action.scene.played(handed)
    thrift = " It spends a player's chi only on their standing defence." if pcs else ""
    deed = f"handed {_names(action, new)} to the bot.{thrift}"
    flow.announce_deed(action, "handing a side to the bot", "🤖", deed)
    return flow.go_on(action)


def take_back(action: XiaAction, side: Side) -> Scene[XiaPlay]:
    """That side, or else the one that the bot plays."""
    play = action.scene.play
    played = [seat for seat in play.conflict.fighters if fighters.is_automatic(play, seat)]
    seats = [seat for seat in played if seat in _seats_of(action, side)] or played
    if not seats:
        raise Refusal("The bot plays neither side. Give autopilot:True to have it.")
    action.scene = action.scene.played(
        replace(
            play,
            automatic=tuple(seat for seat in play.automatic if seat not in seats),
            stood_in_for=tuple(seat for seat in play.stood_in_for if seat not in seats),
        )
    )
    deed = f"took {_names(action, seats)} back from the bot."
    flow.announce_deed(action, "taking a side back from the bot", "🤖", deed)
    return flow.go_on(action)


def pools_form(action: XiaAction) -> Form:
    scene = action.scene
    who = [Option(scene.cast[seat].name, str(seat)) for seat in scene.play.conflict.order.members]
    hint = "A number sets it. +2 or -2 changes it"
    boxes = [Question(pool, POOL_NAMES[pool], hint, None, False, 6) for pool in _pools(action)]
    return Form("Set pools", "pools", [Question("who", "Whose", options=who), *boxes])


def set_pools(action: XiaAction) -> Scene[XiaPlay]:
    scene, conflict, pools = action.scene, action.scene.play.conflict, _pools(action)
    seat = next((s for s in conflict.fighters if str(s) == action.call.answers.get("who")), None)
    typed = {pool: text for pool in pools if (text := action.call.answers.get(pool, "").strip())}
    if seat is None or not typed:
        raise Refusal("Choose someone in the conflict, and give at least one number.")
    fighter = conflict.fighters[seat]
    for pool, text in typed.items():
        by = read_number(text) - (fighter.left(pool) if text[0].isdigit() else 0)
        fighter = fighter.changed(pool, by)
    flow.change(action, conflict.put(seat, fighter))
    name = scene.cast[seat].name
    values = ", ".join(f"{POOL_NAMES[pool]} to {fighter.left(pool)}" for pool in typed)
    deed = f"set {name}'s {'pools' if fighter.npc else values}."
    flow.announce_deed(action, f"setting {name}'s pools", "🔧", deed)
    return flow.go_on(action)


def stop(action: XiaAction) -> Scene[XiaPlay]:
    action.told = "the ending"
    return flow.end(action)


def restore_pools(action: XiaAction) -> Scene[XiaPlay]:
    if not action.scene.play.ended or action.scene.play.pools != "spent":
        raise Refusal("The pools have been restored already.")
    action.told = "restoring the pools"
    return flow.restore_pools(action)


def keep_wounds(action: XiaAction) -> Scene[XiaPlay]:
    scene, play = action.scene, action.scene.play
    if play.pools != "restored":
        raise Refusal("The wounds have been kept already.")
    trait = play.conflict.trait
    for seat, left in play.wounds.items():
        held = fighters.pool_holder(action.table, scene.cast[seat])
        if held and fighters.left(held, trait) < held.xia.pool(trait):
            raise Refusal(f"{held} has been hurt again since. Use /counter change instead.")
        action.table = fighters.set_pools(action.table, scene.cast[seat], {trait: left})
    words = (
        "The wounds are kept, until a GM heals them with /counter change "
        f"or their next {trait} conflict ends."
    )
    flow.announce(action, "keeping the wounds", "🩹", words)
    return scene.played(replace(play, pools="wounds kept"))


def _npcs(action: XiaAction) -> list[int]:
    return [seat for seat in action.scene.seats if action.scene.cast[seat].npc]


def _seats_of(action: XiaAction, side: Side) -> list[int]:
    return [seat for seat, each in action.scene.play.conflict.fighters.items() if each.side == side]


def _names(action: XiaAction, seats: Sequence[int]) -> str:
    return clip(", ".join(action.scene.cast[seat].name for seat in seats), 300)


def _pools(action: XiaAction) -> tuple[Pool, ...]:
    return action.scene.play.conflict.trait, "yang", "yin"
