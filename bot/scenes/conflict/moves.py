"""The dramatic conflict as a kind of scene: its moves, and what it hides."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

from bot.cards.card import Card, Form
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.conflict import cards, endings, picks, ratings, rounds, steering, story, undoing
from bot.scenes.conflict.cards import board, record
from bot.scenes.conflict.state import ConflictPlay, awaited, called, members
from bot.scenes.engine.action import Action
from bot.scenes.engine.kind import Kind, Move
from bot.worker import Overloaded
from rules.conflict import odds
from rules.conflict.engine import Pick
from rules.conflict.party import Claim

_Scene = Scene[ConflictPlay]


def _draw(scene: _Scene, table: Table) -> Card:
    conflict = scene.play.conflict
    if conflict.last and conflict.last.finished:
        return record.card(scene, conflict.last)
    if conflict.ending or scene.closed:
        return cards.aftermath(scene)
    hero_wins = None
    if table.settings.chances:
        with suppress(Overloaded):  # play goes on without them
            hero_wins = ratings.solution(scene, table).outlook(conflict).hero_wins
    return board.card(scene, table, hero_wins)


def _record(scene: _Scene) -> Card | None:
    """The round that ends a conflict is told on its board."""
    conflict = scene.play.conflict
    return record.card(scene, conflict.last) if conflict.last and not conflict.ending else None


def _chart(action: Action[ConflictPlay]) -> Card:
    conflict = action.scene.play.conflict
    card = cards.chart(conflict.deck)
    if action.table.settings.chances:
        card.footer += f" {odds.assumption(conflict)}"
    return card


def mid_round(
    apply: Callable[[Action[ConflictPlay]], _Scene | Card | Form], runner_only: str = ""
) -> Move[ConflictPlay]:
    """A move whose board pings only the newly awaited, unless it rolls the round."""

    def quietly(action: Action[ConflictPlay]) -> _Scene | Card | Form:
        action.called = called(action.scene, action.table)
        return apply(action)

    return Move(quietly, runner_only)


def _veil(play: ConflictPlay, _target: bool, _seats: Collection[int]) -> ConflictPlay:
    """Until its round is rolled, all that anyone knows of a pick or an assist is who made it."""
    conflict = play.conflict
    sealed = replace(
        conflict,
        picks={side: Pick("", pick.who) for side, pick in conflict.picks.items()},
        claims={side: tuple(Claim(c.who) for c in each) for side, each in conflict.claims.items()},
    )
    return replace(play.unwritten(), conflict=sealed)


def _leave(scene: _Scene, seat: int, _table: Table) -> _Scene:
    """Their words leave with them, as deleting a person's data requires."""
    play, side = scene.play, scene.play.side_of(seat)
    conflict = play.conflict.without(side, seat)
    if not (members(scene, side) or conflict.ending):
        conflict = conflict.stop()
    unplayed = {user: pick for user, pick in play.unplayed.items() if pick.who != seat}
    written = {other: each for other, each in play.written.items() if other != seat}
    return scene.played(replace(play, unplayed=unplayed, written=written).at(conflict))


def _forget(play: ConflictPlay, user: int) -> ConflictPlay:
    """What they have picked or written for anyone, as a GM does."""
    for side in [side for side, picker in play.pickers.items() if picker == user]:
        play = play.set_aside(side)
    for seat in [seat for seat, each in play.written.items() if each.by == user]:
        play = play.at(play.conflict.unclaim(play.side_of(seat), seat))
    return replace(
        play,
        unplayed={who: pick for who, pick in play.unplayed.items() if who != user},
        displaced={who: kept for who, kept in play.displaced.items() if who != user},
        written={seat: each for seat, each in play.written.items() if each.by != user},
    )


KIND: Kind[ConflictPlay] = Kind(
    name="conflict",
    noun="conflict",
    state=ConflictPlay,
    constants={"play": {"conflict": {"deck": True}}},
    moves={
        "pick": Move(picks.choose),
        "repick": Move(picks.choose_again),
        "assist": Move(picks.assist),
        "enter": replace(mid_round(picks.enter), in_phase=False),
        "role": mid_round(steering.swap_roles, "swap the roles"),
        "chart": Move(_chart, in_phase=False, on_board=False, after_end=True),
        "concede": Move(endings.concede),
        "decline": Move(endings.decline),
        "withdraw": Move(endings.withdraw),
        # Pressed on a round's record, until the next round resolves.
        "activate": replace(mid_round(steering.activate), on_board=False),
        "words": Move(endings.own_words, in_phase=False, on_board=False, after_end=True),
        "consequence": Move(
            endings.add_consequence, "add a consequence", on_board=False, after_end=True
        ),
    },
    phase=lambda scene: str(scene.play.conflict.round),
    finished=lambda scene: scene.play.conflict.ending is not None,
    draw=_draw,
    record=_record,
    outcome=story.outcome,
    awaited=awaited,
    called=called,
    hold_up=lambda scene, _: "an answer to the offer to concede" if scene.play.conceding else "",
    lapse=rounds.lapse,
    veil=_veil,
    leave=_leave,
    forget=_forget,
    restore=undoing.restore,
    keep=undoing.keep,
    unpicked=undoing.unpicked,
    untold=lambda play, user: play.untold.get(user, ()),
    hosted=True,
    alone=True,
)
