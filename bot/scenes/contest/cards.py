"""The card of a contested check."""

from bot.cards import checks
from bot.cards.card import Button, Card, Tone
from bot.cards.words import dotted, literal, name_of, number, percent
from bot.model.scene import Scene
from bot.model.secrecy import FACE_DOWN
from bot.scenes.engine.parts import CLOSE, calling, closed, players
from rules.d20 import odds
from rules.d20.contest import Contest


def card(scene: Scene[Contest], stand_ins: list[str | None]) -> Card:
    contest, lines = scene.play, []
    for side, (actor, check) in enumerate(zip(scene.cast, contest.checks, strict=True)):
        skill = actor.skill and literal(actor.skill)
        using = stand_ins[side] and f"using {literal(stand_ins[side] or '')}"
        role = "defending" if contest.defender == side else None
        lines.append(dotted(name_of(actor), skill, using, role))
        lines.append(checks.working(check) if check else "⏳ yet to roll")
    first, second = contest.checks
    if first is None or second is None:
        waiting = [side for side, check in enumerate(contest.checks) if check is None]
        roll = Button("Roll", "roll", "primary")
        drawn = Card("⚔️ Contest", lines, Tone.OPEN, controls=[roll, CLOSE])
        if scene.closed:
            return closed(drawn, "Contest")
        return calling(drawn, players(scene, waiting), "Press **Roll** for the contest.")
    if FACE_DOWN in contest.checks:
        return Card("🔒 Hidden contest", lines)

    score, winner = f"{number(first.total)} vs {number(second.total)}", contest.winner
    rolls = [(side, scene.cast[side].name, contest.checks[side]) for side in (0, 1)]
    buttons = checks.all_activation_buttons(rolls)
    if winner is not None and not contest.critical and first.total == second.total:
        rule = "the defender" if contest.defender is not None else "a PC over an NPC"
        lines.append(f"A tie goes to {rule}.")
    win, tie, _ = odds.contest(first.modifier, second.modifier)
    chance = percent(win + tie * (contest.tie_winner == 0))
    lines.append(f"{chance} chance for {literal(scene.cast[0].name)}")
    if winner is None:
        return Card(f"🤝 Push · {score}", lines, controls=[*buttons, Button("Roll again", "again")])
    won = f"{literal(scene.cast[winner].name)} wins{' critically' if contest.critical else ''}"
    return Card(f"🏆 {won} · {score}", lines, Tone.FOE if winner else Tone.HERO, controls=buttons)
