"""The card of a turn order."""

from collections.abc import Callable, Sequence

from bot.cards import counters
from bot.cards.card import Button, Card, Tone
from bot.cards.conditions import described
from bot.cards.words import clip, counted, dotted, fitting, literal, number
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.engine.parts import calling, players
from bot.scenes.turns import state
from bot.scenes.turns.state import TurnsPlay

_DESCRIPTION = 3900


def card(scene: Scene[TurnsPlay], table: Table) -> Card:
    order, cast = scene.play.order, scene.cast
    lines = _lines(scene, table, lambda seat: not cast[seat].npc)
    if scene.play.ended or scene.closed or order.current is None:
        return Card(f"🏁 Turn order ended in round {order.round}", lines)
    name = literal(cast[order.current].name)
    controls = [
        Button("Next", "next", "primary"),
        Button("Damage", "damage", "danger"),
        Button("Heal", "heal", "success"),
        Button("Condition", "condition"),
        Button("Delay", "delay"),
    ]
    if any(cast[seat].npc for seat in order.members):
        controls.append(Button("NPC numbers", "numbers"))
    controls.append(Button("End", "end"))
    npcs = [seat for seat in order.members if cast[seat].npc]
    if npcs and all(health(scene, table, seat, numbers=False) == "down" for seat in npcs):
        lines = [*lines, "Every NPC is down. A GM can press **End**."]
    drawn = Card(f"⚔️ Round {order.round} · {name}'s turn", lines, Tone.OPEN, controls=controls)
    return calling(drawn, players(scene, [order.current]), f"**{name}** is up.")


def numbers(scene: Scene[TurnsPlay], table: Table, sees: Callable[[int], bool]) -> Card:
    """For a GM, from the state with its secrets."""
    return Card(f"🔒 Round {scene.play.order.round}", _lines(scene, table, sees))


def outcome(scene: Scene[TurnsPlay]) -> str:
    fallen = ", ".join(scene.cast[seat].name for seat in scene.play.fallen)
    return dotted(f"ended in round {scene.play.order.round}", fallen and f"down: {fallen}")


def health(scene: Scene[TurnsPlay], table: Table, seat: int, *, numbers: bool) -> str:
    if seat in scene.play.health:
        return scene.play.health[seat]
    hp = state.hp_of(scene, table, seat)
    if hp is None:
        return ""
    return dotted(counters.shown(hp, numbers), "down" if numbers and hp.value <= 0 else None)


def _lines(scene: Scene[TurnsPlay], table: Table, sees: Callable[[int], bool]) -> Sequence[str]:
    play, away = scene.play, state.away(scene, table)
    heading = [f"**{literal(scene.title)}**"] if scene.title else []

    def line(seat: int, longest: int) -> str:
        name = clip(literal(scene.cast[seat].name), 60)
        up = seat == play.order.current and not (play.ended or scene.closed)
        held = state.conditions_of(scene, table, seat)
        conditions = ", ".join(described(condition, sees(seat)) for condition in held)
        if len(conditions) > longest:
            conditions = ", ".join(literal(condition.name) for condition in held)
        if len(conditions) > longest:
            conditions = counted(len(held), "condition")
        initiative = f"`{number(play.order.rank_of(seat)[0]):>2}`"
        who = f"▶️ {initiative} **{name}**" if up else f"▫️ {initiative} {name}"
        shown = health(scene, table, seat, numbers=sees(seat))
        return dotted(who, shown, "away" if seat in away else None, conditions)

    versions = (
        [*heading, *(line(seat, longest) for seat in play.order.members)]
        for longest in (600, 200, 60, 0)
    )
    return fitting(_DESCRIPTION, versions)
