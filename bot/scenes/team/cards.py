"""The card of a team roll."""

from collections.abc import Mapping

from bot.cards import checks
from bot.cards.card import Button, Card, Tone
from bot.cards.words import dotted, fitting, literal, name_of, number, percent
from bot.model.scene import Scene
from bot.model.secrecy import FACE_DOWN
from bot.scenes.engine.parts import CLOSE, calling, closed, players, secrecy_note, standing_in
from rules.d20 import odds
from rules.d20.check import Check, chance
from rules.d20.team import ASSIST_BONUS, TeamRoll
from rules.rolling import signed

OPPONENT = 0  # the seat, in a team roll that has one


def card(scene: Scene[TeamRoll], modifiers: Mapping[int, int], stand_ins: list[str]) -> Card:
    team = scene.play
    dc = "hidden DC" if team.dc is None else f"DC {number(team.dc)}"
    if team.opposition:
        dc = f"against {name_of(scene.cast[OPPONENT])}"
    limit = f"{team.limit} may contribute" if team.limit else None
    lines = [dotted(f"**{literal(scene.title)}**", dc, f"the {team.mode} rolls", limit)]
    if team.opposition:
        opponent, sums = scene.cast[OPPONENT], checks.working(team.opposition)
        lines.append(f"🛡️ {dotted(literal(opponent.skill or ''), sums, 'wins a tie')}")
    lines += standing_in(stand_ins)
    if team.primary is None:
        drawn = _gathering(scene, lines, modifiers)
    else:
        drawn = _under_way(scene, team.primary, lines, modifiers)
    return closed(drawn, "Team roll") if scene.closed else drawn


def _gathering(scene: Scene[TeamRoll], lines: list[str], modifiers: Mapping[int, int]) -> Card:
    joined = [f"{name_of(scene.cast[s])} {signed(modifiers[s])}" for s in scene.play.members]
    return Card(
        "👥 Team roll · who is in?",
        [*lines, *(joined or ["Nobody has joined yet."])],
        Tone.OPEN,
        "Press Join. Whoever started this presses Ready when everyone is in.",
        [Button("Join", "join", "primary"), Button("Ready", "ready", "success"), CLOSE],
    )


def _under_way(
    scene: Scene[TeamRoll], primary: int, lines: list[str], modifiers: Mapping[int, int]
) -> Card:
    team, check = scene.play, scene.play.assisted_check
    lead = f"{name_of(scene.cast[primary])} makes the check"
    assists = fitting(2400, (_assists(scene, modifiers, detail) for detail in (2, 1, 0)))
    if assists:
        hidden = "half their total" if team.opposition else "half the DC"
        half = hidden if team.assist_dc is None else f"DC {number(team.assist_dc)}"
        assists = ["", f"**Assists** · {half} · {signed(ASSIST_BONUS)} each", *assists]
    if check is None:
        lines += [f"{lead} at {signed(modifiers[primary] + team.bonus)}", *assists]
        footer = secrecy_note(scene)
        if not footer:
            ahead = percent(odds.team_from_here(team, dict(modifiers)))
            footer = f"{ahead} chance{' if the rest assist' if team.may_assist else ''}"
        assist = [Button("Assist", "assist", "primary")] if team.may_assist else []
        controls = [*assist, Button("Roll", "roll", "success"), CLOSE]
        rolls = f"{literal(scene.cast[primary].name)} rolls."
        return calling(
            Card("👥 Team roll", lines, Tone.OPEN, footer, controls),
            players(scene, [primary, *team.may_assist]),
            f"Assist if you like, then {rolls}" if assist else rolls,
        )
    lines += [lead, checks.working(check), *assists]
    if check == FACE_DOWN:
        return Card("🔒 Team roll made", lines, footer=secrecy_note(scene))
    detail = _score(team, check)
    if team.dc is None and team.assists:
        detail += " before assists"
    title, tone = checks.headline(team.verdict, detail)
    footer = secrecy_note(scene)
    if team.dc is not None:
        footer = f"{percent(chance(check.modifier, team.dc))} chance"
    made = [(primary, scene.cast[primary].name, check)]
    if team.opposition:
        made.append((OPPONENT, scene.cast[OPPONENT].name, team.opposition))
    return Card(title, lines, tone, footer, checks.all_activation_buttons(made))


def outcome(scene: Scene[TeamRoll]) -> str:
    check = scene.play.assisted_check
    if check is None:
        return "closed before the check"
    return (
        "rolled in secret"
        if check == FACE_DOWN
        else dotted(scene.play.verdict, _score(scene.play, check))
    )


def _score(team: TeamRoll, check: Check) -> str:
    if team.opposition and team.dc is not None:
        return f"{number(check.total)} vs {number(team.opposition.total)}"
    return checks.against(check, team.dc)


def _assists(scene: Scene[TeamRoll], modifiers: Mapping[int, int], detail: int) -> list[str]:
    team, lines = scene.play, []
    waiting = team.may_assist
    for seat in team.members:
        name = name_of(scene.cast[seat]) if detail else literal(scene.cast[seat].name[:20])
        if check := team.assists.get(seat):
            verdict = None if check == FACE_DOWN else check.verdict(team.assist_dc)
            icon = f"{checks.LOOKS[verdict][0]} " if verdict else ""
            sums = checks.working(check, brief=detail < 2, omens=not check.threat)
            lines.append(f"{icon}{name} {sums}")
        elif seat in waiting:
            lines.append(f"⏳ {name} {signed(modifiers[seat])}")
    return lines
