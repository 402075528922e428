"""What follows any move: the steps that need nobody's choice, the pools, and the ending."""

from dataclasses import replace

from bot.cards.card import Card
from bot.cards.conditions import ended_lines
from bot.cards.words import literal
from bot.model.entry import Entry, EntryKind
from bot.model.scene import Scene
from bot.scenes.engine.action import Action
from bot.scenes.xia_conflict import fighters, record
from bot.scenes.xia_conflict.state import MAX_BEATS, Beat, Strike, XiaPlay, health_of
from rules.refusal import Refusal
from rules.xia import tactics
from rules.xia.attack import Effects
from rules.xia.conflict import Conflict

XiaAction = Action[XiaPlay]


def change(action: XiaAction, conflict: Conflict) -> None:
    """Move the conflict on, and the table's pools and timed conditions with it."""
    play = action.scene.play
    narration = play.narration if conflict.attack else ""
    action.scene = action.scene.played(replace(play, conflict=conflict, narration=narration))
    action.table = fighters.with_pools(action.table, action.scene)
    if conflict.order.round > play.conflict.order.round:
        _end_round(action)
    action.scene = fighters.current(action.scene, action.table)


def tell(action: XiaAction, beat: Beat) -> None:
    """Put an action on the move's record, and in the history."""
    scene = action.scene
    earlier = scene.play.beats if action.recorded else ()
    action.scene, action.recorded = scene.played(replace(scene.play, beats=(*earlier, beat))), True
    actor, summary = scene.cast[beat.seat], record.summary(scene, beat)
    if beat.test:
        _log(action, Entry.of_test(actor, summary, beat.test))
    else:
        kind: EntryKind = "round" if beat.strike else "note"
        _log(action, Entry(kind, actor.name, summary, actor.key, actor.user))


def narrate(action: XiaAction, seat: int, narration: str) -> None:
    """Filed under whoever typed it."""
    if narration:
        actor = action.scene.cast[seat]
        _log(action, Entry("speech", actor.name, narration, actor.key, action.user))


def announce(action: XiaAction, told: str, icon: str, words: str) -> None:
    """Something other than an action, for the channel and the history."""
    action.told, action.remark = told, f"{icon} {literal(words)}"
    _log(action, Entry("note", action.call.person.name, words, user_id=action.user))


def announce_deed(action: XiaAction, told: str, icon: str, deed: str) -> None:
    """Likewise, for words that follow the presser's name."""
    announce(action, told, icon, deed)
    action.remark = f"{icon} {literal(f'{action.call.person.name} {deed}')}"


def resolve(action: XiaAction, effects: Effects, narration: str = "") -> None:
    """Defend against the declared attack, and roll its dice."""
    play = action.scene.play
    if (declared := play.conflict.attack) is None:
        raise Refusal("There is no attack to defend against.")
    attacker, target = declared.attacker, declared.target
    after, exchange = play.conflict.defend(effects, action.call.dice)
    if after.fighters[attacker].npc:
        exchange = replace(exchange, attack=exchange.attack.summed())
    if (hurt := after.fighters[target]).npc:
        exchange = replace(exchange, defence=exchange.defence.summed())
    strike = Strike(target, exchange, health_of(hurt), hurt.defeated, narration)
    narrate(action, target, narration)
    tell(action, Beat(attacker, play.conflict.order.round, play.narration, strike))
    change(action, after)


def go_on(action: XiaAction) -> Scene[XiaPlay]:
    """Play on until somebody has a choice to make, or the record is full."""
    action.scene = fighters.current(action.scene, action.table)
    while (play := action.scene.play).stalled:
        conflict, who = play.conflict, play.conflict.awaited
        if who is None:
            return end(action)
        if (defence := fighters.unasked_defence(action.scene, action.table)) is not None:
            resolve(action, defence)
        elif conflict.held_up:
            change(action, conflict.end_action())
        elif action.recorded and len(play.beats) >= MAX_BEATS:
            break
        else:
            target = tactics.likely_target(conflict, who)
            best = tactics.best_attack(conflict.fighters[who], conflict.fighters[target])
            effects = best if conflict.fighters[who].npc else Effects()
            change(action, conflict.declare(target, effects))
    return action.scene


def end(action: XiaAction) -> Scene[XiaPlay]:
    """An attack that was never rolled is dropped."""
    play = action.scene.play
    conflict = replace(play.conflict, attack=None)
    ended = replace(play, conflict=conflict, narration="", ended=True, stalled=False, performers=())
    action.scene = action.scene.played(ended)
    return restore_pools(action)


def restore_pools(action: XiaAction) -> Scene[XiaPlay]:
    """For those who left on the way too."""
    scene, trait, wounds = action.scene, action.scene.play.conflict.trait, {}
    for seat, actor in enumerate(scene.cast):
        held = fighters.pool_holder(action.table, actor)
        if held and fighters.left(held, trait) < held.xia.pool(trait):
            wounds[seat] = fighters.left(held, trait)
        action.table = fighters.set_pools(
            action.table, actor, {"yang": None, "yin": None, trait: None}
        )
    return scene.played(replace(scene.play, pools="restored", wounds=wounds))


def _log(action: XiaAction, entry: Entry) -> None:
    """A conflict's story, for recaps and exports, is its entries that have a lead."""
    action.entries.append(entry._replace(lead=0))


def _end_round(action: XiaAction) -> None:
    cast = {action.scene.cast[seat].character or 0 for seat in action.scene.seats} - {0}
    action.table, ended = action.table.expire("round", cast)
    if lines := ended_lines(ended, cast):
        action.notices.append(Card(message="\n".join(lines)))
