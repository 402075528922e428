"""The board of a conflict: who is winning and whose move it is, and only then the numbers."""

from collections.abc import Sequence

from bot.cards.card import Button, Card
from bot.cards.words import clip, counted, dotted, listed, literal, name_of, percent, quoted
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.conflict import cards, ratings
from bot.scenes.conflict.state import (
    ConflictPlay,
    called,
    is_away,
    may_pick,
    members,
    present,
    side_name,
)
from bot.scenes.engine.parts import calling
from rules.conflict import temper
from rules.conflict.engine import SIDES, Side
from rules.conflict.party import Member
from rules.rolling import add_up, signed

_Scene = Scene[ConflictPlay]


def card(scene: _Scene, table: Table, hero_wins: float | None) -> Card:
    """With no `hero_wins`, it shows no chances."""
    play, conflict = scene.play, scene.play.conflict
    leads = cards.who_leads(scene) if conflict.ahead else "Neither side is ahead"
    lines = [f"**{literal(leads)}.** {_whose_move(scene, table)}", cards.stakes(scene)]
    if conflict.closes_next:
        lines.append("⏱️ Time is running out: both goals come a step nearer next round.")
    if play.conceding:
        lines.append(f"🏳️ {literal(side_name(scene, play.conceding))} offers to concede.")
    lines.append("")
    for side in SIDES:
        chance = hero_wins if side == "hero" or hero_wins is None else 1 - hero_wins
        lines += _side(scene, table, side, chance)
    numbers = dotted(
        cards.lead_line(scene, conflict.lead),
        *(f"{cards.MARKS[side]} threshold {conflict.threshold(side)}" for side in SIDES),
    )
    title = f"{cards.kind_name(conflict.deck)} · Round {conflict.round}"
    tone, picture = cards.TONES[conflict.ahead], cards.track_picture(scene)
    drawn = Card(title, lines, tone, numbers, _controls(scene), picture)
    words = "Choose your maneuver."
    if any(len(_may_assist(scene, table, side)) > 1 for side in play.choosing):
        words = "Choose your side's maneuver, or **Assist** whoever does."
    return calling(drawn, called(scene, table), words)


def _controls(scene: _Scene) -> list[Button]:
    controls = [Button("Choose maneuver", "pick", "primary")]
    if scene.play.conflict.limit > 1 and any(len(members(scene, side)) > 1 for side in SIDES):
        controls.append(Button("Assist", "assist"))
    controls += [Button("Chart", "chart"), Button("Concede", "concede")]
    if scene.play.may_swap_roles:
        conflict = scene.play.conflict
        controls.append(
            Button("Swap roles", f"role:{conflict.deck.roles.index(conflict.role('foe'))}")
        )
    if side := scene.play.conceding:
        controls += [
            Button("Confirm concession", f"concede:{side}", "danger"),
            Button("Decline", f"decline:{side}"),
            Button("Withdraw", f"withdraw:{side}"),
        ]
    return controls


def _whose_move(scene: _Scene, table: Table) -> str:
    def whom(side: Side) -> str:
        first, *others = may_pick(scene, table, side)
        if others:
            return f"anyone in {side_name(scene, side)}"
        return side_name(scene, side) if scene.cast[first].npc else scene.cast[first].name

    choosing = scene.play.choosing
    waiting = list(map(whom, choosing))
    between = ", and for " if waiting and waiting[0].startswith("anyone in") else " and "
    told = f"Waiting for {literal(between.join(waiting)) or 'a GM'}."
    if idle := [
        scene.cast[seat].name
        for side in scene.play.conflict.picks
        for seat in _may_assist(scene, table, side)
    ]:
        return f"{told} {listed(idle, 150)} can still **Assist**."
    may_help = any(len(_may_assist(scene, table, side)) > 1 for side in choosing)
    return told + " The rest can **Assist**." * may_help


def _may_assist(scene: _Scene, table: Table, side: Side) -> list[int]:
    """The players who have done nothing yet in this round, while a place is left."""
    conflict = scene.play.conflict
    done = [claim.who for claim in conflict.claims.get(side, ())]
    done += [conflict.picks[side].who] if side in conflict.picks else []
    seats = present(scene, table, side) if conflict.places(side) else ()
    return [seat for seat in seats if seat not in done and not scene.cast[seat].npc]


def _side(scene: _Scene, table: Table, side: Side, chance: float | None) -> list[str]:
    conflict, seats = scene.play.conflict, members(scene, side)
    name = f"**{literal(side_name(scene, side))}**"
    steps = conflict.steps_to_finish(side)
    carried = [f"{signed(part.value)} {part.label}" for part in conflict.carried.get(side, ())]
    assisting = [scene.cast[claim.who].name for claim in conflict.claims.get(side, ())]
    hint = side == "foe" and conflict.temper and temper.hint(conflict.deck, conflict.temper)
    heading = dotted(
        name if len(seats) > 1 else name_of(scene.cast[seats[0]]),
        literal(conflict.role(side)),
        _status(scene, side),
    )
    details = quoted(
        f"*{literal(f'{scene.cast[seats[0]].name} {hint}')}.*" if hint else None,
        dotted(
            f"{counted(steps, 'step')} from finishing" if steps else "⭐ **can finish**",
            None if chance is None else f"{percent(chance)} to win",
        ),
        *_skills(scene, table, side),
        f"🤝 Assisting: {listed(assisting, 150)}" if assisting else None,
        f"This round: {listed(carried, 200)}" if carried else None,
    )
    return [f"{cards.MARKS[side]} {heading}", *details]


def _status(scene: _Scene, side: Side) -> str:
    play, pick = scene.play, scene.play.conflict.picks.get(side)
    if pick is None:
        return "🤖 autopilot" if play.automatic(side) else "⏳ choosing"
    if len(members(scene, side)) == 1 or side in play.best_rolls:
        return "✅ ready"
    verb = "rolls" if play.conflict.team(side) == "strongest" else "chose"
    return f"✅ ready: {literal(scene.cast[pick.who].name)} {verb}"


def _skills(scene: _Scene, table: Table, side: Side) -> list[str]:
    """What the side rolls. Where that goes by type, a party shows who would roll each."""
    conflict, seats = scene.play.conflict, members(scene, side)
    party = ratings.party(scene, table, present(scene, table, side))
    by_type = any(len(set(member.ratings.values())) > 1 for member in party)
    rolls = {member.who: _roll(member, conflict.deck.types[0]) for member in party}
    if by_type:
        rolls = _by_type(scene, side, party)
    away = [seat for seat in seats if is_away(scene, table, seat)]
    if len(seats) == 1:
        bare = "" if party[0].ratings[conflict.deck.types[0]].skill else "Rolls at "
        return [literal(dotted(bare + rolls[seats[0]], "away" if away else None))]

    def named(seat: int) -> str:
        note = "away" if seat in away else rolls.get(seat)
        return scene.cast[seat].name + (f" ({note})" if note else "")

    if by_type:
        lines = [literal(f"{clip(scene.cast[s].name, 30)}: {roll}") for s, roll in rolls.items()]
        if conflict.team(side) == "strongest":
            lines.insert(0, "Best at each type:")
        if rest := [named(seat) for seat in seats if seat not in rolls]:
            lines.append(f"with {listed(rest, 300)}")
    else:
        lines = [listed(map(named, seats), 500)]
    if conflict.team(side) == "weakest":
        lines.append("All must get through: the weakest rolls.")
    return lines


def _by_type(scene: _Scene, side: Side, party: Sequence[Member]) -> dict[int, str]:
    """By seat, the types that fall to each."""
    conflict = scene.play.conflict
    told: dict[int, str] = {}
    for type_ in conflict.deck.types:
        member = ratings.roller(conflict, side, party, type_)
        rating = member.ratings[type_]
        untrained = rating.untrained and not scene.cast[member.who].npc
        roll = f"{type_} {signed(add_up(rating.parts))}{' (untrained)' * untrained}"
        told[member.who] = dotted(told.get(member.who), roll)
    return told


def _roll(member: Member, type_: str) -> str:
    rating = member.ratings[type_]
    return f"{rating.skill} {signed(add_up(rating.parts))}".strip()
