"""What becomes of a round's secret picks and assists when a move is undone."""

from dataclasses import replace

from bot.model.scene import Scene
from bot.scenes.conflict import story
from bot.scenes.conflict.state import ConflictPlay
from rules.conflict.engine import SIDES, Pick, Round

_Scene = Scene[ConflictPlay]


def restore(play: ConflictPlay) -> ConflictPlay:
    return replace(play, unplayed={}).at(replace(play.conflict, picks={}, claims={}))


def keep(restored: ConflictPlay, undone: _Scene, before: _Scene) -> ConflictPlay:
    """Whatever was written for a pick or an assist that does not stand is offered back."""
    kept = _with_secrets(restored, undone)
    standing = _unspoken(undone.played(kept))
    written = {**_unspoken(before), **_unspoken(undone), **kept.unplayed}
    return replace(kept, unplayed={u: pick for u, pick in written.items() if u not in standing})


def _unspoken(scene: _Scene) -> dict[int, Pick]:
    """By user, the picks and assists of the round to come."""
    conflict = scene.play.conflict
    claims = (claim for side in conflict.claims.values() for claim in side if claim.narration)
    assists = {
        scene.cast[each.who].user or scene.starter: Pick("", each.who, narration=each.narration)
        for each in claims
    }
    return assists | {user: conflict.picks[side] for side, user in scene.play.pickers.items()}


def _with_secrets(restored: ConflictPlay, undone: _Scene) -> ConflictPlay:
    """Picks and assists that are still secret stay, unless they are the very move undone."""
    now = undone.play
    if (last := now.conflict.last) and last.number == restored.conflict.round:
        return replace(restored, unplayed={**now.unplayed, **_words_in(undone, last)})
    if undone.step.fleeting or now.conflict.round != restored.conflict.round:
        for side in now.pickers:
            now = now.set_aside(side)
        return replace(restored, unplayed=now.unplayed)
    kept = now.moved(replace(restored.conflict, claims=now.conflict.claims))
    for seat in now.joined.keys() - restored.joined.keys():
        kept = kept.at(kept.conflict.without(now.side_of(seat), seat))
    kept = replace(
        restored,
        conflict=kept.conflict,
        pickers=kept.pickers,
        best_rolls=kept.best_rolls,
        unplayed=kept.unplayed,
    )
    if not kept.choosing:  # the bot picks only in answer to someone
        for side in kept.conflict.picks:
            kept = kept.set_aside(side)
    return kept


def _words_in(scene: _Scene, played: Round) -> dict[int, Pick]:
    """By user, the narration of a round that is taken back, for their next form."""
    kept = {}
    for side in SIDES:
        play = played.play(side)
        for seat, words in reversed(story.speeches(play)):
            own = seat != play.pick.who or side not in scene.play.stand_ins
            kept[(own and scene.cast[seat].user) or scene.starter] = Pick("", seat, narration=words)
    return kept


def unpicked(before: _Scene, after: _Scene) -> list[int]:
    """Whose pick has been cleared, or whose words or seat have just been given back."""
    lost = (user for side, user in before.play.pickers.items() if side not in after.play.pickers)
    back = set(after.seats) - set(before.seats)
    returned = (
        user
        for user, pick in after.play.unplayed.items()
        if pick.who in back or pick != before.play.unplayed.get(user)
    )
    return (
        [] if after.closed or after.play.conflict.ending else [*dict.fromkeys([*lost, *returned])]
    )
