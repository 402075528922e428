"""The board of a Xia conflict, and the GM's view of it."""

from collections.abc import Collection

from bot.cards.card import Button, Card, Tone
from bot.cards.conditions import described
from bot.cards.counters import track
from bot.cards.words import clip, dotted, fitting, literal, prose
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.engine.parts import calling, players
from bot.scenes.xia_conflict import fighters, record
from bot.scenes.xia_conflict.state import XiaPlay, awaited, outcome
from rules.counters import Counter
from rules.xia.attack import Blow, Effects
from rules.xia.fighter import STYLE_AWARDS, Fighter
from rules.xia.secrets import NUMBERS

_ROOM = 3800
_SIDES = {"hero": "🔵", "foe": "🔶"}
_ALWAYS = (
    Button("Standing defence", "standing"),
    Button("Join or leave", "join"),
    Button("GM view", "manage"),
)


def card(scene: Scene[XiaPlay], table: Table) -> Card:
    play, conflict = scene.play, scene.play.conflict
    stakes = dotted(f"**{conflict.trait.title()} conflict**", literal(scene.title))
    versions = (
        [stakes, *_declared(scene, prose_room), "", *_rows(scene, table, detail)]
        for prose_room, detail in ((3000, 2), (1600, 1), (600, 1), (300, 0))
    )
    lines = fitting(_ROOM, versions)
    if play.ended or scene.closed:
        return _ended(scene, list(lines))
    style = [
        Button(f"+{amount} chi · {clip(scene.cast[seat].name, 20)}", f"style:{seat}:{amount}")
        for seat, _ in play.performers
        for amount in STYLE_AWARDS
    ]
    title, words, moves = _prompt(scene)
    if conflict.over:
        lines = [*lines, "", "Press **Finish** to end the conflict and restore the pools."]
    seats = [] if play.stalled else awaited(scene)
    tone = Tone[conflict.fighters[seats[0]].side.upper()] if seats else Tone.OPEN
    footer = dotted(f"Round {conflict.order.round}", "A GM awards chi for style" if style else None)
    drawn = Card(title, lines, tone, footer, [*moves, *_ALWAYS, *style])
    return calling(drawn, players(scene, seats), words)


def for_gm(scene: Scene[XiaPlay], readable: Collection[int]) -> Card:
    """The numbers of those NPCs whose sheets the reader may see."""
    conflict, lines = scene.play.conflict, []
    for seat in filter(readable.__contains__, conflict.order.members):
        fighter = conflict.fighters[seat]
        lines.append(
            dotted(
                f"{_SIDES[fighter.side]} **{literal(clip(scene.cast[seat].name, 25))}**",
                _pools(fighter),
                f"initiative {fighter.initiative}",
                _habit(scene.play, seat),
            )
        )
    controls = [Button("Leave to the bot", "autopilot"), Button("Set pools", "pools")]
    footer = "Only you see this. /conflict add, remove and end do the rest."
    return Card("🔒 The NPCs", lines or ["There are none."], Tone.OPEN, footer, controls)


def _prompt(scene: Scene[XiaPlay]) -> tuple[str, str, list[Button]]:
    conflict, who = scene.play.conflict, scene.play.conflict.awaited
    if who is None:
        return "🏁 One side is left standing", "", [Button("Finish", "go", "primary")]
    name = literal(scene.cast[who].name)
    if scene.play.stalled:
        why = "away" if conflict.fighters[who].away else "next"
        return f"⏩ {name} is {why}", "", [Button("Continue", "go", "primary")]
    if conflict.attack:
        attacker = literal(scene.cast[conflict.attack.attacker].name)
        moves = [Button("Defend", "defend", "primary"), Button("Spend nothing", "endure")]
        return f"🛡️ {attacker} attacks {name}", f"{name} is under attack.", moves
    moves = [Button("Attack", "attack", "primary"), Button("Skill test", "test")]
    if conflict.spent_secrets:
        words = f"{name} has another attack."
        return f"⚔️ {name} attacks again", words, [moves[0], Button("Pass", "pass")]
    return f"⚔️ {name}'s turn", f"It is {name}'s turn.", [*moves, Button("Pass", "pass")]


def _declared(scene: Scene[XiaPlay], prose_room: int) -> list[str]:
    conflict = scene.play.conflict
    if not (attack := conflict.attack):
        return []
    named = zip(NUMBERS["attack"], attack.effort.totals, strict=True)
    numbers = dotted(*(f"{name} **{total}**" for name, total in named))
    lines = (
        ["", *prose(scene.play.narration, most=prose_room), ""] if scene.play.narration else [""]
    )
    lines.append(dotted(numbers, literal(record.using(attack.effort))))
    if not (defender := conflict.fighters[attack.target]).npc:
        blow = Blow.of(attack.effort, defender.effort("defence", Effects()))
        lines.append(f"With no chi spent on it, about {float(blow.mean_damage):.1f} damage.")
    return lines


def _rows(scene: Scene[XiaPlay], table: Table, detail: int) -> list[str]:
    """In the order of play. Less detail leaves out conditions, and then long names."""
    play, conflict, rows = scene.play, scene.play.conflict, []
    for seat in conflict.order.members:
        fighter, actor = conflict.fighters[seat], scene.cast[seat]
        name = literal(clip(actor.name, 50 if detail else 20))
        up = "▶️ " if seat == conflict.order.current and awaited(scene) else ""
        if fighter.defeated:
            rows.append(f"{_SIDES[fighter.side]} ~~{name}~~ · defeated")
            continue
        held = fighters.character_of(table, actor) if detail > 1 else None
        notes = [described(each, not actor.npc) for each in (held.conditions if held else ())]
        habit = None if fighter.npc or play.ended or not detail else _habit(play, seat)
        head = f"{up}{_SIDES[fighter.side]} **{name}**"
        if fighter.npc:
            rows.append(dotted(head, play.health.get(seat), *notes))
        else:
            size = fighter.sheet.pool(fighter.trait)
            bar = track(Counter("", fighter.left(fighter.trait), size)) if detail else ""
            rows += [dotted(f"{head} {bar}", "away" if fighter.away else habit, *notes)]
            left = f"Ended with {_resilience(fighter)}" if play.ended else _pools(fighter)
            rows += [f"\N{EM SPACE}{left}"]
    return rows


def _resilience(fighter: Fighter) -> str:
    return f"Resilience {fighter.left(fighter.trait)}/{fighter.sheet.pool(fighter.trait)}"


def _pools(fighter: Fighter) -> str:
    chi = f"Yang {fighter.left('yang')}", f"Yin {fighter.left('yin')}"
    return dotted(_resilience(fighter), *chi)


def _habit(play: XiaPlay, seat: int) -> str | None:
    if fighters.is_automatic(play, seat):
        return "left to the bot"
    return None if play.conflict.fighters[seat].standing_defence is None else "standing defence"


def _ended(scene: Scene[XiaPlay], lines: list[str]) -> Card:
    play, winner = scene.play, scene.play.conflict.winner
    if any(each.defeated and not each.npc for each in play.conflict.fighters.values()):
        lines += ["", "A defeated PC dies or is maimed only if their player agrees."]
    footer, controls = {
        "spent": ("Chi and Resilience have not returned.", [Button("Restore pools", "restore")]),
        "restored": (
            "Since then, all chi and Resilience have returned.",
            [Button("Keep wounds", "wounds")],
        ),
        "wounds kept": ("All chi has returned. The wounds are kept.", []),
    }[play.pools]
    title = f"{'🏆' if winner else '⏹️'} {literal(outcome(scene))}"
    tone = Tone[winner.upper()] if winner else Tone.NEUTRAL
    return Card(clip(title, 250), lines, tone, footer, controls if play.ended else [])
