"""The record of a conflict's round: the story first, and the arithmetic after it."""

from bot.cards import checks
from bot.cards.card import Card, Download
from bot.cards.words import counted, dotted, fitting, listed, literal, name_of, number, prose
from bot.model.scene import Scene
from bot.scenes.conflict import cards, story
from bot.scenes.conflict.state import ConflictPlay, side_name
from rules.conflict.engine import SIDES, Play, Round, Side
from rules.conflict.track import favoured
from rules.rolling import signed

_ROOM = 4000  # for a card's lines
_WHOLE = 10_000  # longer than any narration, however it is escaped

_Scene = Scene[ConflictPlay]


def card(scene: _Scene, played: Round) -> Card:
    conflict = scene.play.conflict
    opening = [literal(story.of_round(scene, played))]
    if played.finished:
        won = f"*{literal(story.movement(scene, played))}*"
        opening = [won, *cards.cost_lines(scene), cards.stakes(scene)]
    opening += _aftershocks(scene, played)
    lines, files = _fitted(scene, played, opening)
    if played.finished:
        title, tone = cards.ending(scene)
        footer = f"{_working(scene, played)} {cards.RECAP_HINT}"
        picture = cards.track_picture(scene)
        return Card(title, lines, tone, footer, [cards.CONSEQUENCE], picture, files)
    rolls = [
        (play.who, scene.cast[play.who].name, play.check) for play in (played.hero, played.foe)
    ]
    controls = [] if conflict.ending else checks.all_activation_buttons(rolls)
    title = f"Round {played.number} · {literal(_gain(scene, played))}"
    tone = cards.TONES[played.gainer or played.winner]
    return Card(title, lines, tone, _working(scene, played), controls, files=files)


def _gain(scene: _Scene, played: Round) -> str:
    if played.gainer:
        return f"{side_name(scene, played.gainer)} gains {played.gain}"
    return f"{side_name(scene, played.winner)} holds" if played.winner else "Push"


def _aftershocks(scene: _Scene, played: Round) -> list[str]:
    lines = [f"🌀 {literal(twist)}" for twist in played.twists]
    if played.twisted:
        cost = signed(-scene.play.conflict.deck.twist_cost * len(played.twists))
        lines.append(f"{literal(side_name(scene, played.twisted))} takes {cost} next round.")
    if scene.play.conflict.lead != played.lead_after:
        lines.append(f"Since then, **{literal(cards.who_leads(scene))}**.")
    return lines


def _fitted(scene: _Scene, played: Round, opening: list[str]) -> tuple[list[str], list[Download]]:
    """The working gives way before anyone's words do. Words that are cut are attached whole."""
    speeches = [each for side in SIDES for each in story.speeches(played.play(side))]

    def version(most: int, *, brief: bool) -> list[str]:
        plays = (_play(scene, played, side, most, brief=brief) for side in SIDES)
        return [*opening, *(line for play in plays for line in play), *_lead(scene, played)]

    whole = fitting(_ROOM, (version(_WHOLE, brief=brief) for brief in (False, True)))
    if not speeches or len("\n".join(whole)) <= _ROOM:
        return list(whole), []
    cut = fitting(_ROOM, (version(most, brief=True) for most in (1200, 600, 300, 100, 0)))
    text = "\n\n".join(f"{scene.cast[seat].name}: {words}" for seat, words in speeches)
    lines = [*cut, "-# The attached file has the narration whole."]
    return lines, [Download(f"round-{played.number}.txt", text.encode())]


def _play(scene: _Scene, played: Round, side: Side, most: int, *, brief: bool) -> list[str]:
    play = played.play(side)
    picker, maneuver = name_of(scene.cast[play.pick.who]), f"**{literal(play.maneuver)}**"
    skill = f"switching to {play.skill}" if play.pick.skill else play.skill
    about = literal(", ".join(filter(None, (play.type, skill))))
    stand_in = scene.play.stand_ins.get(side)
    by = stand_in and f"picked by {stand_in}"
    lines = ["", f"{cards.MARKS[side]} {dotted(picker, maneuver, about, by)}"]
    speeches = sorted(story.speeches(play), key=lambda each: each[0] != play.pick.who)
    for seat, words in speeches if most else ():
        if seat != play.pick.who:
            lines.append(f"🤝 **{literal(scene.cast[seat].name)}**")
        lines += [*prose(words, most), ""]
    if play.assists:
        lines.append(_assists(scene, play))
    roller = f"{literal(scene.cast[play.who].name)} rolls " if play.who != play.pick.who else ""
    lines.append(roller + checks.working(play.check, brief=brief))
    if play.negated and not brief:
        negated = (f"{signed(part.value)} {part.label or 'penalties'}" for part in play.negated)
        lines.append(f"Negated: {listed(negated, 150)}")
    return lines


def _assists(scene: _Scene, play: Play) -> str:
    rolls = (
        f"{'✅' if play.helped(each) else '❌'} {scene.cast[each.who].name} "
        f"({number(each.check.total)}{', ⚡ an error' * each.check.error})"
        for each in play.assists
    )
    return f"Assists against {number(play.assist_dc or 0)}: {listed(rolls, 400)}"


def _lead(scene: _Scene, played: Round) -> list[str]:
    leads = [played.lead_before, played.lead_after]
    if scene.play.conflict.lead != played.lead_after:
        leads.append(scene.play.conflict.lead)
    return [] if played.finished else ["", literal(cards.lead_line(scene, *leads))]


def _working(scene: _Scene, played: Round) -> str:
    """Plain text: what each maneuver does, and how the steps were counted."""
    if played.finished:
        return f"Round {played.number}, won by {played.margin} with a finisher."
    steps = "A tie"
    if played.winner:
        swing = f", {signed(played.swing)} swing" if played.swing else ""
        earned = f"{played.margin_steps} for winning by {played.margin}{swing}"
        steps = f"{counted(played.steps, 'step')}: {earned}"
    drifter = favoured(played.drift)
    drift = drifter and f"drift {abs(played.drift)} to {side_name(scene, drifter)}"
    stopped = "stopped by the track's end" if played.stopped else None
    deck, chosen = (
        scene.play.conflict.deck,
        dict.fromkeys([played.hero.maneuver, played.foe.maneuver]),
    )
    effects = (f"{name}: {deck.maneuver(name).effect}." for name in chosen)
    return " ".join([*effects, f"{dotted(steps, drift, stopped)}."])
