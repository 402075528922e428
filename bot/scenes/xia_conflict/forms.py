"""The forms of a Xia conflict, and reading what comes back from them."""

from collections.abc import Sequence

from bot.call import Call
from bot.cards.card import Option, Question
from bot.cards.words import MAX_PROSE, dotted, number
from bot.model.characters.character import Character
from bot.model.scene import Scene
from bot.scenes.engine.action import MAX_OPTIONS
from bot.scenes.xia_conflict import fighters
from bot.scenes.xia_conflict.state import XiaPlay, health_of
from rules import names
from rules.refusal import Refusal
from rules.rolling import add_up, signed
from rules.xia import guide, secrets
from rules.xia.attack import CHANNELS, Blow, Effects
from rules.xia.fighter import CHANNELLING_COST, Fighter
from rules.xia.secrets import CHI, NUMBERS, Stance
from rules.xia.sheet import KNACKS, POOL_NAMES, SYMBOLS, TRAITS, TRIGRAMS, Trait, Trigram
from rules.xia.skill_test import BONUS, Task

_NONE = "-"
_DIFFICULTIES = range(13)


def attack(scene: Scene[XiaPlay], seat: int, held: Character | None) -> list[Question]:
    conflict = scene.play.conflict
    targets = [
        Option(scene.cast[each].name, str(each), _state(conflict.fighters[each]))
        for each in conflict.opponents(seat)
    ]
    fighter = conflict.fighters[seat]
    likely = str(fighter.last_target) if fighter.last_target in conflict.opponents(seat) else None
    target = Question("target", "Target", value=likely or targets[0].value, options=targets)
    before = fighter.effort("attack", Effects()).totals
    changes = {
        name: (before[index], fighter.effort("attack", Effects((name,))).totals[index])
        for index, name in enumerate(CHANNELS["attack"])
        if name in fighter.channels("attack")
    }
    known = [name for name in _secrets(held) if name not in conflict.spent_secrets]
    return [
        target,
        *_channelling(fighter, "attack", changes),
        *_secret(held, known, "attack"),
        _narration(),
    ]


def defence(scene: Scene[XiaPlay], seat: int, held: Character | None) -> list[Question]:
    conflict = scene.play.conflict
    fighter, changes = conflict.fighters[seat], {}
    if declared := conflict.attack:

        def blow(*channelled: Trigram) -> Sequence[int]:
            return Blow.of(declared.effort, fighter.effort("defence", Effects(channelled))).numbers

        changes = {
            name: (blow()[index], blow(name)[index])
            for index, name in enumerate(CHANNELS["defence"])
            if name in fighter.channels("defence")
        }
    keep = Option("Make these trigrams my standing defence", "yes", "You will not be asked again")
    return [
        *_channelling(fighter, "defence", changes),
        *_secret(held, _secrets(held), "defence"),
        _narration(),
        Question("keep", "Next time", required=False, options=[keep], style="checkboxes"),
    ]


def read_effects(call: Call, held: Character | None, stance: Stance) -> Effects:
    channelled = tuple(name for name in CHANNELS[stance] if name in call.chosen("channel"))
    typed, does = call.answers.get("secret") or _NONE, call.answers.get("does", "").strip()
    if typed == _NONE or held is None:
        if does:
            raise Refusal("Choose the secret that does that, or leave its box empty.")
        return Effects(channelled)
    secret = names.match(typed, names.index(held.xia.secrets), "secret")
    last = None if does else fighters.remembered(held, secret, stance)
    return Effects(channelled, last or secrets.read_technique(secret, stance, does))


def read_narration(call: Call) -> str:
    return call.answers.get("narration", "").strip()[:MAX_PROSE]


def standing_defence(scene: Scene[XiaPlay], seats: Sequence[int]) -> list[Question]:
    """For one of these seats, or for several of them at once."""
    first, alone = scene.play.conflict.fighters[seats[0]], len(seats) == 1
    trigrams = [
        Option(
            f"{SYMBOLS[name]} {first.sheet.name_of(name) if alone else name.title()}",
            name,
            dotted(f"Lowers {lowered}", f"{CHANNELLING_COST} Yin chi, spent only when it helps"),
        )
        for name, lowered in zip(CHANNELS["defence"], NUMBERS["attack"], strict=True)
    ]
    ticked = first.standing_defence if alone else None
    modes = [
        Option("Defend for me", "standing", "With what is ticked below, while the chi lasts"),
        Option("Ask me each time", "ask"),
    ]
    return [
        *([] if alone else [seats_question(scene, seats, "For whom")]),
        Question("mode", "When attacked", value="standing", options=modes, style="radio"),
        Question(
            "channel",
            "Channel",
            value=CHANNELS["defence"] if ticked is None else ticked,
            required=False,
            options=trigrams,
            style="checkboxes",
        ),
    ]


def seats_question(scene: Scene[XiaPlay], seats: Sequence[int], label: str) -> Question:
    options = [Option(scene.cast[seat].name, str(seat)) for seat in seats]
    return Question("seats", label, options=options, style="checkboxes", most=len(options))


def read_seats(call: Call, allowed: Sequence[int]) -> list[int]:
    return [seat for seat in allowed if str(seat) in call.chosen("seats")]


def skill_test(fighter: Fighter, held: Character | None) -> list[Question]:
    sheet = fighter.sheet
    traits = [Option(f"{name.title()} {sheet.traits.get(name, 0)}", name) for name in TRAITS]
    trigrams = [
        Option(
            f"{SYMBOLS[name]} {sheet.name_of(name)} {sheet.trigrams.get(name, 0)}",
            name,
            guide.GUIDE[name].sphere,
        )
        for name in TRIGRAMS
    ]
    difficulties = [Option(number(-size), str(size), guide.band(size)) for size in _DIFFICULTIES]
    knacks = [
        Option(name, f"{knack}:{name}", f"{knack.title()}, +{BONUS}")
        for knack in KNACKS
        for name in (held.xia.knacks(knack) if held else ())
    ][:MAX_OPTIONS]
    helping = Question(
        "knacks",
        "What helps",
        "If the GM agrees",
        None,
        False,
        options=knacks,
        most=min(len(knacks), 2),
    )
    return [
        Question("trait", "Trait", value=fighter.trait, options=traits, style="radio"),
        Question("trigram", "Trigram", options=trigrams),
        Question("difficulty", "Difficulty", "The GM calls it", "0", options=difficulties),
        *([helping] if knacks else []),
        _narration(),
    ]


def read_skill_test(call: Call) -> tuple[Trait, Trigram, Task]:
    trait = next((name for name in TRAITS if name == call.answers.get("trait")), None)
    size = next((n for n in _DIFFICULTIES if str(n) == call.answers.get("difficulty")), 0)
    if trait is None:
        raise Refusal("Choose a trait for the test.")
    chosen = [each.partition(":")[::2] for each in call.chosen("knacks")]
    knacks = dict(chosen)
    if len(knacks) < len(chosen):
        raise Refusal("A test takes one specialty and one secret at most.")
    task = Task(size, specialty=knacks.get("specialty"), secret=knacks.get("secret"))
    return trait, guide.trigram_for(call.answers.get("trigram", "")), task


def _state(fighter: Fighter) -> str:
    health = health_of(fighter)
    return health.capitalize() if fighter.npc else f"Resilience {health}"


def _channelling(
    fighter: Fighter, stance: Stance, changes: dict[Trigram, tuple[int, int]]
) -> list[Question]:
    """`changes` has, for each trigram, the attack's number without it and with it."""
    options, chi = [], POOL_NAMES[CHI[stance]]
    for name, (before, after) in changes.items():
        index = CHANNELS[stance].index(name)
        label = dotted(
            f"{SYMBOLS[name]} {fighter.sheet.name_of(name)}",
            f"{signed(add_up(fighter.score(name)))} {NUMBERS[stance][index]}",
            f"{CHANNELLING_COST} chi",
        )
        moved = f"stays {before}" if before == after else f"{before} → {after}"
        meaning = ("dice rolled", "highest face that hits", "damage for each hit")[index]
        options.append(Option(label, name, f"{NUMBERS['attack'][index]} {moved}: {meaning}"))
    label = f"Channel ({fighter.left(CHI[stance])} {chi} left)"
    asked = Question("channel", label, required=False, options=options, style="checkboxes")
    return [asked] if options else []


def _secrets(held: Character | None) -> Sequence[str]:
    return held.xia.secrets if held else ()


def _secret(held: Character | None, known: Sequence[str], stance: Stance) -> list[Question]:
    if held is None or not known:
        return []
    uses = {name: fighters.remembered(held, name, stance) for name in known}
    options = [
        Option(name, name, str(use or "Say below what it costs and adds"))
        for name, use in sorted(uses.items(), key=lambda each: each[1] is None)
    ]
    options = [Option("No secret", _NONE), *options][:MAX_OPTIONS]
    hint = f"As in: {secrets.EXAMPLES[stance]}. Empty: as last time"
    return [
        Question("secret", "Kung fu secret", value=_NONE, required=False, options=options),
        Question("does", "What the secret does", hint, required=False, longest=secrets.MAX_TYPED),
    ]


def _narration() -> Question:
    hint = "The GM may award chi for style"
    return Question("narration", "Narration", hint, required=False, longest=MAX_PROSE)
