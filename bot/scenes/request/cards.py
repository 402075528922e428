"""The card of a roll request, for either system."""

from collections.abc import Sequence
from typing import Any

from bot.cards import checks
from bot.cards.card import Button, Card, Tone
from bot.cards.words import clip, dotted, fitting, literal, name_of, number, quoted
from bot.model.scene import Scene
from bot.model.secrecy import FACE_DOWN_TEST
from bot.scenes.engine.parts import CLOSE, calling, players, secrecy_note, standing_in
from bot.scenes.request.state import (
    CheckRequest,
    XiaRequest,
    answered,
    free_to_roll,
    missing,
    outcome,
    successes,
    unruled,
)
from rules.rolling import signed
from rules.xia.skill_test import BONUS, SkillTest, Worth

_ROOM = 2700
_OFFERS_SHOWN = 3
_RULINGS: dict[Worth, str] = {
    "bonus": f"+{BONUS}",
    "success": "Automatic success",
    "allows": "Allow the attempt",
    "nothing": "No effect",
}


def check_card(scene: Scene[CheckRequest], stand_ins: list[str], untrained: list[str]) -> Card:
    request = scene.play
    dc = None if request.dc is None else f"DC {number(request.dc)}"
    asked = dotted(
        f"**{literal(' or '.join(request.skills) or 'Check')}**",
        "hidden DC" if scene.secrecy.target else dc,
        f"{signed(request.modifier)} to each" if request.modifier else None,
    )
    notes = [
        f"No player's sheet has {literal(skill)}, so they roll "
        + (f"on {request.key_stats[skill]}." if skill in request.key_stats else "at +0.")
        for skill in untrained
    ]
    used = {seat: literal(clip(skill, 25)) for seat, skill in request.rolled_with.items()}
    versions = (
        {
            seat: dotted(None if brief else used.get(seat), checks.working(check, brief=brief))
            for seat, check in request.rolls.items()
        }
        for brief in (False, True)
    )
    drawn = _card(scene, [asked, *notes, *standing_in(stand_ins)], *versions)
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
    offers, rulings = ([], []) if scene.closed else _offers(scene)
    brief = {
        seat: ("🎲 " if test.die else "") + checks.test_result(test)
        for seat, test in request.rolls.items()
    }
    full = {seat: "\n".join([brief[seat], *_how(test)]) for seat, test in request.rolls.items()}
    drawn = _card(scene, [*heading, *offers], full, brief)
    if drawn.controls:
        roll, *rest = drawn.controls
        offering = Button("Use secret", "secret"), Button("Use specialty", "specialty")
        drawn.controls = [*rulings, roll, *offering, *rest]
    return drawn


def _offers(scene: Scene[XiaRequest]) -> tuple[list[str], list[Button]]:
    lines, buttons, waiting = [], [], list(unruled(scene).items())
    for place, offer in waiting[:_OFFERS_SHOWN]:
        actor = scene.cast[offer.seat]
        lines.append(f"✨ {name_of(actor)} uses {literal(offer.name)}, if the GM agrees.")
        buttons += [
            Button(
                dotted(_RULINGS[worth], f"{clip(actor.name, 20)}'s {clip(offer.name, 30)}"),
                f"rule:{offer.seat}:{worth}:{place}",
                "danger" if worth == "nothing" else "success",
            )
            for worth in scene.play.worths(offer)
        ]
    if later := waiting[_OFFERS_SHOWN:]:
        lines.append(f"✨ And {len(later)} more after those.")
    return lines, buttons


def _how(test: SkillTest) -> list[str]:
    if test == FACE_DOWN_TEST:
        return []
    working = checks.test_working(test) if test.automatic is None else None
    return quoted(working, *checks.test_notes(test))


def _card(scene: Scene[Any], heading: Sequence[str], *versions: dict[int, str]) -> Card:
    verdicts = scene.play.verdicts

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
        return _ended(scene, lines)
    waiting = missing(scene)
    progress = f"{len(verdicts)} of {len(verdicts) + len(waiting)} rolled" if waiting else None
    rest = [Button("Roll for the rest", "rest")] if waiting else []
    controls = [Button("Roll", "roll", "primary"), *rest, CLOSE]
    footer = dotted("Anyone may roll" if scene.play.open_call else None, secrecy_note(scene))
    drawn = Card(dotted("📣 Roll request", progress), lines, Tone.OPEN, footer, controls)
    return calling(drawn, players(scene, free_to_roll(scene)), "Press **Roll**.")


def _ended(scene: Scene[Any], lines: list[str]) -> Card:
    wins, verdicts = successes(scene), list(scene.play.verdicts.values())
    if wins is None:
        title = "⏹️ Roll request closed" if missing(scene) or not verdicts else "📣 All rolled"
        return Card(title, lines, footer=secrecy_note(scene))
    if len(verdicts) == 1:
        verdict = verdicts[0]
    else:
        verdict = checks.verdict_of(bool(wins)) if wins in (0, len(verdicts)) else None
    title, tone = checks.headline(verdict, outcome(scene))
    return Card(title, lines, tone)
