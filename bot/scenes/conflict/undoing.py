"""What becomes of a round's secret picks and assists when a move is undone."""

from dataclasses import replace

from bot.model.scene import Scene
from bot.scenes.conflict.state import ConflictPlay
from rules.conflict.engine import SIDES, Pick

_Scene = Scene[ConflictPlay]


def restore(play: ConflictPlay) -> ConflictPlay:
    return play.unwritten().at(replace(play.conflict, picks={}, claims={}))


def keep(restored: ConflictPlay, undone: _Scene, before: _Scene) -> ConflictPlay:
    """Whatever was written for a pick or an assist that does not stand is offered back."""
    kept = _with_secrets(restored, undone)
    picks = {
        **before.play.unplayed,
        **_picks(before.play),
        **_last_pick(undone, before),
        **_picks(undone.play),
        **kept.unplayed,
    }
    unplayed = {u: p for u, p in picks.items() if u not in _picks(kept)}
    written = {**before.play.written, **undone.play.written}
    return replace(kept, unplayed=unplayed, written=written)


def _picks(play: ConflictPlay) -> dict[int, Pick]:
    return {user: play.conflict.picks[side] for side, user in play.pickers.items()}


def _last_pick(undone: _Scene, before: _Scene) -> dict[int, Pick]:
    """The pick that rolled the round, which no snapshot holds. The bot's have no words."""
    played, earlier = undone.play.conflict.last, before.play.conflict
    if played is None or played.number != earlier.round:
        return {}
    made = (played.play(side).pick for side in SIDES if side not in earlier.picks)
    told = next((pick for pick in made if pick.narration), None)
    return {undone.step.by: told} if told and undone.step.by else {}


def _with_secrets(restored: ConflictPlay, undone: _Scene) -> ConflictPlay:
    """Picks and assists that are still secret stay, unless they are the very move undone."""
    now = undone.play
    if undone.step.fleeting or now.conflict.round != restored.conflict.round:
        for side in now.pickers:
            now = now.set_aside(side)
        return replace(restored, unplayed=now.unplayed, displaced=now.displaced)
    kept = now.moved(replace(restored.conflict, claims=now.conflict.claims))
    for seat in now.joined.keys() - restored.joined.keys():
        kept = kept.at(kept.conflict.without(now.side_of(seat), seat))
    kept = replace(
        restored,
        conflict=kept.conflict,
        pickers=kept.pickers,
        best_rolls=kept.best_rolls,
        unplayed=kept.unplayed,
        displaced=kept.displaced,
    )
    if not kept.choosing:  # the bot picks only in answer to someone
        for side in kept.conflict.picks:
            kept = kept.set_aside(side)
    return kept


def unpicked(before: _Scene, after: _Scene) -> list[int]:
    """Whose pick or assist has been cleared, or whose words or seat have just been given back."""
    was, now = before.play, after.play
    if after.closed or now.conflict.ending:
        return []
    if was.conflict.ending:
        was = was.unwritten()
    back = set(after.seats) - set(before.seats)
    users = [user for side, user in was.pickers.items() if side not in now.pickers]
    users += [
        u for u, pick in now.unplayed.items() if pick.who in back or pick != was.unplayed.get(u)
    ]
    for seat, written in now.written.items():
        if seat not in now.assisting and (seat in was.assisting | back or seat not in was.written):
            users.append(written.by)
    return list(dict.fromkeys(users))
