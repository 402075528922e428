"""A Xia character's own forms and buttons, and the odds of an attack."""

from fractions import Fraction

from bot.cards.card import Button, Card, Form, Option, Question, Tone
from bot.cards.words import clip, counted, dotted, percent
from bot.model.characters.character import Character
from rules.counters import XP
from rules.names import MAX_NAME
from rules.xia import guide
from rules.xia.attack import Blow
from rules.xia.creation import CHOSEN_VALUES, STARTING_KNACKS, TRAIT_ORDERS
from rules.xia.experience import KNACK_COST, trigram_cost
from rules.xia.sheet import KNACKS, STARTING_TRAITS, SYMBOLS, TRIGRAMS, Trigram

ROUTE = "xia"
CREATE = Button("Make a Xia character", f"{ROUTE}:create:pc")

_IN_CONFLICT: dict[Trigram, str] = {
    "heaven": "Hits more often",
    "fire": "Hits harder",
    "wind": "Rolls more dice",
    "thunder": "Acts sooner",
    "earth": "Is hit less often",
    "water": "Takes less from a hit",
    "mist": "Faces fewer dice",
    "mountain": "Has more Resilience",
}
_SMALLEST_CHANCE = Fraction(1, 2000)
_BAR = 12


def xp_of(character: Character) -> int:
    counter = character.counter(XP)
    return counter.value if counter else 0


def sheet_controls(character: Character) -> list[Button]:
    if character.system != "xia":
        return []
    sheet, buttons = character.xia, []
    if not (sheet.secrets or sheet.specialties or sheet.differences):
        buttons.append(Button("Choose secrets", f"{ROUTE}:secrets:{character.id}", "primary"))
    if not character.npc or xp_of(character) > 0:
        buttons.append(Button("Spend XP", f"{ROUTE}:spend:{character.id}"))
    return buttons


def creation_form(name: str, *, npc: bool = False) -> Form:
    orders = [
        Option(
            ", ".join(f"{t.title()} {n}" for t, n in zip(traits, STARTING_TRAITS, strict=True)),
            str(index),
        )
        for index, traits in enumerate(TRAIT_ORDERS)
    ]
    trigrams = [
        Option(
            f"{SYMBOLS[each]} {each.title()}",
            each,
            dotted(guide.GUIDE[each].sphere.capitalize(), _IN_CONFLICT[each]),
        )
        for each in TRIGRAMS
    ]
    asks = (
        ("Your two best trigrams (4)", None),
        ("Your next two (3)", None),
        ("Your two weakest (1)", "The two that you do not choose anywhere are 2"),
    )
    return Form(
        "New Xia character",
        f"{ROUTE}:create:{'npc' if npc else 'pc'}",
        [
            Question("name", "Name", value=name, longest=MAX_NAME),
            Question("traits", "Traits", "Most tales call for Physical", "0", options=orders),
            *(
                Question(f"at{value}", label, hint, options=trigrams, most=2)
                for value, (label, hint) in zip(CHOSEN_VALUES, asks, strict=True)
            ),
        ],
    )


def secrets_form(character: Character) -> Form:
    hints = {
        "secret": "Any technique that you and the GM agree on, such as Iron Shirt",
        "specialty": "A rare skill, such as Calligraphy, in place of a secret",
    }
    questions = [
        Question(
            f"{knack}{n}", f"{knack.title()} {n}", hints[knack] if n == 1 else None, None, False
        )
        for knack in reversed(KNACKS)
        for n in range(1, STARTING_KNACKS + 1)
    ]
    title = f"Choose {STARTING_KNACKS} in all for {clip(character.name, 20)}"
    return Form(title, f"{ROUTE}:secrets:{character.id}", questions)


def spending_form(character: Character) -> Form:
    sheet, xp = character.xia, xp_of(character)

    def priced(label: str, value: str, cost: int) -> Option:
        short = f"{cost - xp} more needed" if cost > xp else None
        return Option(dotted(label, f"{cost} XP"), value, short)

    options = [priced(f"A new {knack}", knack, KNACK_COST) for knack in reversed(KNACKS)]
    for name in TRIGRAMS:
        now = sheet.trigrams.get(name, 0)
        label = f"{SYMBOLS[name]} {sheet.name_of(name)} {now} → {now + 1}"
        options.append(priced(label, f"{name}:{now}", trigram_cost(sheet, name)))
    questions = [
        Question("buy", "Buy", "Traits cannot be raised", options=options),
        Question(
            "name", "Its name", "For one secret or specialty. Empty for a trigram", required=False
        ),
    ]
    title = f"{clip(character.name, 25)} has {xp} XP"
    return Form(title, f"{ROUTE}:spend:{character.id}", questions)


def attack_odds(blow: Blow, resilience: int | None) -> Card:
    spread = blow.spread()
    likeliest, at_least, rows = max(spread.values()), Fraction(1), []
    for damage, chance in spread.items():
        if chance >= _SMALLEST_CHANCE or len(spread) <= _BAR:
            bar = "▰" * round(_BAR * chance / likeliest)
            rows.append(f"**{damage}** · {percent(chance)} · at least: {percent(at_least)} {bar}")
        at_least -= chance
    mean = f"{float(blow.mean_damage):.1f} damage on average"
    title = mean
    if resilience is not None:
        title = f"{percent(blow.chance_to_defeat(resilience))} to defeat Resilience {resilience}"
    head = dotted(
        f"{counted(blow.motion, 'die', 'dice')} for {blow.accuracy} or less",
        f"{blow.power} damage a hit",
        None if resilience is None else mean,
    )
    footer = "Amounts rarer than 1 in 2,000 are left out." if len(rows) < len(spread) else ""
    return Card(f"📊 {title}", [head, "", *rows], Tone.OPEN, footer)
