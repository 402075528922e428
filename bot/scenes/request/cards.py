"""The card of a roll request, for either system."""

from collections.abc import Sequence
from typing import Any

from bot.cards import checks
from bot.cards.card import Button, Card, Tone
from bot.cards.words import clip, dotted, fitting, literal, name_of, number, quoted
from bot.model.scene import Scene
from bot.model.secrecy import FACE_DOWN, FACE_DOWN_TEST
from bot.scenes.engine.parts import CLOSE, calling, players, secrecy_note, standing_in
from bot.scenes.request.state import CheckRequest, XiaRequest, answered, missing
from rules.d20.check import Verdict
from rules.rolling import signed
from rules.xia.skill_test import BONUS, SkillTest

_ROOM = 2900


def check_card(scene: Scene[CheckRequest], stand_ins: list[str]) -> Card:
    request = scene.play
    dc = None if request.dc is None else f"DC {number(request.dc)}"
    asked = dotted(
        f"**{literal(request.skill or 'Check')}**",
        "hidden DC" if scene.secrecy.target else dc,
        f"{signed(request.modifier)} to each" if request.modifier else None,
    )
    verdicts = {
        seat: None if check == FACE_DOWN else check.verdict(request.dc)
        for seat, check in request.rolls.items()
    }
    versions = (
        {seat: checks.working(check, brief=brief) for seat, check in request.rolls.items()}
        for brief in (False, True)
    )
    drawn = _card(scene, [asked, *standing_in(stand_ins)], verdicts, *versions)
    rolls = [(seat, scene.cast[seat].name, check) for seat, check in request.rolls.items()]
    drawn.controls = [*drawn.controls, *checks.all_activation_buttons(rolls)]
    return drawn


def xia_card(scene: Scene[XiaRequest]) -> Card:
    request, task = scene.play, scene.play.task
    asked = dotted(
        f"**{checks.approach(request.trait, request.trigram) or 'Xia test'}**",
        None if request.rating is None else f"rating {number(request.rating)}",
        "hidden difficulty" if scene.secrecy.target else f"difficulty {number(-task.difficulty)}",
    )
    heading = [asked]
    if task.specialty:
        ruling = "is required" if task.specialty_required else f"gives +{BONUS}"
        heading.append(f"{literal(task.specialty)} {ruling}.")
    if task.secret:
        ruling = "succeeds by itself" if task.secret_succeeds else f"gives +{BONUS}"
        heading.append(f"{literal(task.secret)} {ruling}.")
    rulings: list[Button] = []
    if request.claims and not scene.closed:
        seat, secret = next(iter(request.claims.items()))
        heading.append(f"✨ {name_of(scene.cast[seat])} uses {literal(secret)}, if the GM agrees.")
        rulings = [
            Button(f"+{BONUS}", f"rule:{seat}:bonus", "success"),
            Button("Automatic success", f"rule:{seat}:success", "success"),
            Button("No effect", f"rule:{seat}:nothing", "danger"),
        ]
    brief = {
        seat: ("🎲 " if test.die else "") + checks.test_result(test)
        for seat, test in request.rolls.items()
    }
    full = {seat: "\n".join([brief[seat], *_how(test)]) for seat, test in request.rolls.items()}
    verdicts = {seat: checks.verdict_of(test.succeeded) for seat, test in request.rolls.items()}
    drawn = _card(scene, heading, verdicts, full, brief)
    if drawn.controls:
        roll, *rest = drawn.controls
        drawn.controls = [*rulings, roll, Button("Use secret", "secret"), *rest]
    return drawn


def _how(test: SkillTest) -> list[str]:
    if test == FACE_DOWN_TEST:
        return []
    working = checks.test_working(test) if test.automatic is None else None
    return quoted(working, *checks.test_notes(test))


def _card(
    scene: Scene[Any],
    heading: Sequence[str],
    verdicts: dict[int, Verdict | None],
    *versions: dict[int, str],
) -> Card:
    def rows(results: dict[int, str], longest_name: int) -> list[str]:
        lines = []
        for seat, actor in enumerate(scene.cast):
            name = f"**{literal(clip(actor.name, longest_name))}**"
            if seat in results:
                icon = verdicts[seat] and checks.LOOKS[verdicts[seat]][0]
                lines.append(f"{icon or ''} {name} {results[seat]}".lstrip())
            elif not actor.gone:
                lines.append(f"⏳ {name} {'did not' if scene.closed else 'has yet to'} roll")
        return lines

    tried = [rows(version, 50) for version in versions] + [rows(versions[-1], 20)]
    lines = [*filter(None, [literal(scene.title)]), *heading, "", *fitting(_ROOM, tried)]
    if scene.closed or answered(scene):
        return _outcome(scene, lines, list(verdicts.values()))
    waiting = missing(scene)
    progress = f"{len(verdicts)} of {len(verdicts) + len(waiting)} rolled" if waiting else None
    rest = [Button("Roll for the rest", "rest")] if waiting else []
    controls = [Button("Roll", "roll", "primary"), *rest, CLOSE]
    footer = dotted("Anyone may roll" if scene.play.open_call else None, secrecy_note(scene))
    drawn = Card(dotted("📣 Roll request", progress), lines, Tone.OPEN, footer, controls)
    return calling(drawn, players(scene, waiting), "Press **Roll**.")


def _outcome(scene: Scene[Any], lines: list[str], verdicts: list[Verdict | None]) -> Card:
    judged = [verdict for verdict in verdicts if verdict]
    if not judged or len(judged) < len(verdicts):
        title = "⏹️ Roll request closed" if missing(scene) else "📣 All rolled"
        return Card(title, lines, footer=secrecy_note(scene))
    wins = sum(verdict.succeeded for verdict in judged)
    if len(judged) == 1:
        verdict: Verdict | None = judged[0]
    else:
        verdict = checks.verdict_of(bool(wins)) if wins in (0, len(judged)) else None
    title, tone = checks.headline(verdict, f"{wins} of {len(judged)} succeeded")
    return Card(title, lines, tone)
