"""Queueing all that a move changes: the scene, the table, the history, and the way back."""

from dataclasses import replace

from bot.call import Call
from bot.cards.conditions import ended_lines
from bot.cards.words import clip, dotted
from bot.model.change import Change
from bot.model.entry import Entry
from bot.model.scene import LastMove, P, Scene
from bot.model.secrecy import Secrecy
from bot.model.table import Table
from bot.scenes.engine import saving, views
from bot.scenes.engine.action import Action
from bot.scenes.engine.kinds import KINDS
from bot.store import history
from bot.store.store import Work


async def write(
    work: Work, action: Action[P], before: Scene[P] | None, after: Scene[P], board: int
) -> None:
    """Also brings `action` up to date with what was written."""
    call, kind = action.call, KINDS[after.kind]
    if kind.alone and before and kind.is_open(before) and not kind.is_open(after):
        _end_conditions(action, after)
    if before and before.secrecy and not after.secrecy:
        work.writes.append(history.reveal(after.id))  # not a move: what was seen cannot be undone
    else:
        after = replace(after, step=_last_move(work, action, after))
    if action.spent:
        action.table = action.table.charge(action.user, action.spent)
    if after.secrecy.dice != "self":
        npcs = [actor.character for actor in after.cast if actor.npc and actor.character]
        action.table = action.table.introduce(npcs, call.place)
    work.table = action.table
    after = _with_makers(action, after)
    if call.place.private and not action.unattended and action.user not in after.present:
        after = replace(after, present=(*after.present, action.user))
    after = timed(
        call, work.table, None if action.renews else before, after, unattended=action.unattended
    )
    await saving.require_room(work, before, after)
    action.scene = saved = saving.save(work, after, board, call.id)
    if entries := [*action.entries, *_ending(before, saved)]:
        hidden = bool(saved.secrecy)
        if action.unattended:
            entries = [
                each._replace(text=dotted(each.text, "by the bot")) if each.is_roll else each
                for each in entries
            ]
        signed = [
            each.made_by(action.user)._replace(hidden=hidden or each.hidden) for each in entries
        ]
        work.writes.append(
            history.add(call.place, saved.table, call.id, signed, saved.id, saved.revision)
        )


def timed(
    call: Call, table: Table, before: Scene[P] | None, after: Scene[P], *, unattended: bool = False
) -> Scene[P]:
    """With its deadline moved on. Whoever is newly awaited gets the whole time."""
    if after.deadline is None:
        return after
    kind = KINDS[after.kind]
    awaited = set(kind.awaited(after, table) if kind.is_open(after) else ())
    renewed = (
        before is None
        or kind.phase(before) != kind.phase(after)
        or not (after.step.fleeting or awaited <= set(kind.awaited(before, table)))
    )
    waiting = kind.waits(after, table)
    deadline = after.deadline.after_move(
        table.settings, call.time, waiting=waiting, renewed=renewed, unattended=unattended
    )
    return replace(after, deadline=deadline)


def _end_conditions(action: Action[P], scene: Scene[P]) -> None:
    """Those that last for some rounds or for the scene."""
    cast = {actor.character for actor in scene.cast if actor.character}
    action.table, ended = action.table.expire("scene", cast)
    if lines := ended_lines(ended, cast):
        action.remark = "\n".join([action.remark, *lines]).strip()


def _last_move(work: Work, action: Action[P], scene: Scene[P]) -> LastMove:
    last = scene.step
    return LastMove(
        action.told,
        previous=last.previous if last.fleeting else scene.revision,
        by=action.user,
        spent=action.spent,
        fleeting=action.fleeting,
        dice_rolled=last.dice_rolled
        or any(each.is_roll or each.kind == "round" for each in action.entries),
        at=action.call.id,
        revision=scene.revision + 1,
        refreshes=work.table.settings.refreshes,
        change=Change.between(work.table, action.table),
    )


def _with_makers(action: Action[P], scene: Scene[P]) -> Scene[P]:
    """Note who made each hidden roll. Rolling again for another side does not take theirs over."""
    if not scene.secrecy.dice:
        return scene
    makers = dict(scene.secrecy.makers or {})
    rollers = {(entry.roller, entry.name) for entry in action.entries if entry.is_roll}
    for seat, actor in enumerate(scene.cast):
        if (actor.key, actor.name) in rollers and (seat not in makers or actor.user == action.user):
            makers[seat] = action.user
    return replace(scene, secrecy=replace(scene.secrecy, makers=makers))


def _ending(before: Scene[P] | None, after: Scene[P]) -> list[Entry]:
    """The history's line for how a scene ended, or for how an activation has changed that."""
    kind = KINDS[after.kind]
    if kind.is_open(after):
        return []
    outcome = _outcome(after)
    if not outcome or (before and not kind.is_open(before) and _outcome(before) == outcome):
        return []
    return [Entry("ending", kind.noun.capitalize(), dotted(clip(after.title, 60), outcome))]


def _outcome(scene: Scene[P]) -> str:
    """As it will read once revealed, since until then its line is hidden too."""
    return KINDS[scene.kind].outcome(views.public(replace(scene, secrecy=Secrecy())))
