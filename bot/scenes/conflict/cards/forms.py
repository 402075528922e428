"""The forms of a conflict: a pick, an assist and a consequence."""

from collections.abc import Mapping, Sequence

from bot.cards.card import Form, Option, Question
from bot.cards.words import clip, dotted
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.conflict import cards, ratings
from bot.scenes.conflict.state import ConflictPlay, next_up, present, side_name
from rules.conflict.engine import Pick, Side, other
from rules.conflict.round import MAX_NARRATION
from rules.rolling import add_up, signed

BEST = "best"
LASTS = {
    "next scene": "until a scene of theirs next ends",
    "session": "until the session ends",
    "cleared": "until it is cleared",
}
_SWING = "Swing helps whoever wins."
_SUGGESTED = {"at a price": ("Shaken", "-1"), "by a thread": ("Battered", "-2")}

_Scene = Scene[ConflictPlay]


def pick(scene: _Scene, table: Table, seats: Sequence[int], earlier: Pick, move: str) -> Form:
    """For one of these seats, which are all on one side."""
    conflict, side = scene.play.conflict, scene.play.side_of(seats[0])
    here = present(scene, table, side)
    whole_side = len(seats) > 1 and set(here) <= set(seats)
    best = whole_side and all(scene.cast[seat].npc for seat in seats)
    turn = next_up(scene, table, side)
    picker = earlier.who if earlier.maneuver and earlier.who in seats else turn
    picker = picker if picker in seats else seats[0]
    rollers = here if best or conflict.team(side) == "weakest" else [picker]
    questions = [_maneuver(scene, table, side, rollers, earlier.maneuver)]
    if len(seats) > 1:
        who = [Option("Whoever is best at it", BEST)] * whole_side
        who += [Option(scene.cast[seat].name, str(seat)) for seat in seats]
        chosen = BEST if best else str(picker)
        questions.append(Question("who", "Who rolls", value=chosen, options=who))
    if switches := [each.name for each in conflict.legal(side) if each.switches_skill]:
        used = ", ".join(conflict.switched.get(side, ()))
        once = f"Already used: {used}" if used else "Each skill works once"
        hint = clip(f"Only with {' or '.join(switches)}; blank for your usual skill. {once}", 100)
        questions.append(Question("skill", "Other skill", hint, earlier.skill, required=False))
    questions.append(_narration("What you do, told when the round is revealed", earlier.narration))
    name = scene.cast[seats[0]].name if len(seats) == 1 else side_name(scene, side)
    return Form(
        f"Round {conflict.round} · {name}", f"enter:{conflict.round}:{move}:{seats[0]}", questions
    )


def assist(scene: _Scene, seats: Sequence[int], words: str) -> Form:
    questions = [_narration("How you help, told when the round is revealed", words)]
    title = f"{scene.cast[seats[0]].name} assists"
    if len(seats) > 1:
        who = [Option(scene.cast[seat].name, str(seat)) for seat in seats]
        questions.insert(0, Question("who", "Who assists", value=str(seats[0]), options=who))
        title = "Assist"
    round_ = scene.play.conflict.round
    return Form(f"Round {round_} · {title}", f"enter:{round_}:assist:{seats[0]}", questions)


def consequence(scene: _Scene, table: Table, names: Mapping[int, str]) -> Form:
    """It comes filled in: with the price of a hard win, or else with the loser's."""
    conflict = scene.play.conflict
    name, modifier = _SUGGESTED.get(conflict.cost or "", _SUGGESTED["at a price"])
    paying = conflict.winner
    if paying and conflict.cost == "clean":
        paying = other(paying)
    there = present(scene, table, paying) if paying else ()
    suggested = tuple(str(seat) for seat in there if seat in names)
    who = [Option(each, str(seat)) for seat, each in names.items()]
    lasts = [Option(words.capitalize(), key) for key, words in LASTS.items()]
    questions = [
        Question("who", "Who", value=suggested, options=who, most=len(who)),
        Question("condition", "Condition", value=name),
        Question("modifier", "Modifier", "Added to their rolls", modifier, False, 6),
        Question("skill", "Skill", "A skill or stat; blank for every roll", required=False),
        Question("lasts", "Lasts", value="next scene", options=lasts, style="radio"),
    ]
    return Form("Add consequence", "consequence", questions)


def _maneuver(
    scene: _Scene, table: Table, side: Side, rollers: Sequence[int], earlier: str
) -> Question:
    """Each with the modifier of whichever of `rollers` would roll it."""
    conflict, party = scene.play.conflict, ratings.party(scene, table, rollers)
    options = []
    for each in sorted(conflict.legal(side), key=lambda maneuver: not maneuver.finisher):
        rating = ratings.roller(conflict, side, party, each.type).ratings[each.type]
        roll = f"{clip(rating.skill, 35)} {signed(add_up(rating.parts))}".strip()
        label = dotted(cards.starred(each), each.type, roll + " (untrained)" * rating.untrained)
        options.append(Option(label, each.name, clip(dotted(each.effect, each.description), 100)))
    chart = ", ".join(f"{better} beats {worse}" for better, worse in conflict.deck.beats)
    hint = f"{chart}. {_SWING}" if 0 < len(chart) <= 98 - len(_SWING) else _SWING
    return Question("maneuver", "Maneuver", hint, earlier or None, options=options, style="radio")


def _narration(hint: str, earlier: str) -> Question:
    return Question("narration", "Narration", hint, earlier, False, MAX_NARRATION)
