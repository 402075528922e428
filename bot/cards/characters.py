"""Sheets, lists of characters, and what goes with making and importing them."""

from collections.abc import Mapping, Sequence

from bot.cards import conditions, counters, xia
from bot.cards.card import Button, Card, Download, Form, Question, Tone
from bot.cards.pages import paged, turning
from bot.cards.words import (
    clip,
    counted,
    dotted,
    fitting,
    listed,
    literal,
    mention,
    prose,
    refusal_text,
)
from bot.model.characters.character import MAX_NOTES, Character
from bot.model.table import Table
from rules.d20.sheet import STATS
from rules.d20.sheet import Sheet as D20Sheet
from rules.names import MAX_NAME
from rules.refusal import Refusal
from rules.rolling import signed
from rules.xia.sheet import SYMBOLS, TRAITS, TRIGRAMS, YANG
from rules.xia.sheet import Sheet as XiaSheet

LONGEST_SHEET = 4000  # that a form can hold
PER_PAGE = 20
_FENCE = "```"
_PAGE_ROOM = 2400
_NOTES_ROOM = 3200  # escaped, and on a page of their own if need be


def sheet(character: Character, notes: Sequence[str] = (), page: int = 0) -> Card:
    """`notes` are remarks on how the sheet was read."""
    held = character.sheet
    system = "d20" if isinstance(held, D20Sheet) else "Xia"
    if isinstance(held, D20Sheet):
        head, items = _d20(held)
    else:
        head, items = _xia(held), _knacks(held)
    if character.npc and character.notes:
        items.append("\n".join(["", "**GM's notes**", *prose(character.notes, _NOTES_ROOM)]))
    state = _state(character)
    pages = _paginated([*state, *[""] * bool(items and (state or system == "d20")), *items])
    page = min(page, len(pages) - 1)
    footer = clip(" ".join(notes), 900)
    controls = [*turning(f"sheet:{character.id}", page, len(pages)), *xia.sheet_controls(character)]
    title = dotted(
        f"📜 {literal(character.name)}",
        f"{system} NPC" if character.npc else system,
        "away" if character.away else None,
    )
    player = "" if character.owner is None else f"Played by {mention(character.owner)}"
    if character.borrower:
        player += f", and lent to {mention(character.borrower)}"
    return Card(title, [*head, *pages[page]], Tone.OPEN, footer, controls, message=player)


def roster(
    table: Table, characters: Sequence[Character], page: int, players: Mapping[int, str]
) -> Card:
    """`players` are names, since a mention in an embed can show as a number."""
    shown, page, pages = paged(characters, page, PER_PAGE)

    def player(user: int) -> str:
        return clip(literal(players.get(user, "someone")), 28)

    lines = [
        dotted(
            f"**{literal(each.name)}**",
            "d20" if each.system == "d20" else "Xia",
            "NPC" if each.owner is None else player(each.owner),
            f"lent to {player(each.borrower)}" if each.borrower else None,
            "active" if each.owner and table.active(each.owner) is each else None,
            "away" if each.away else None,
        )
        for each in shown
    ]
    lines = lines or ["None yet. Make one with `/character create`."]
    footer = f"Page {page + 1} of {pages}" if pages > 1 else ""
    title = f"📜 {counted(len(characters), 'character')}"
    return Card(title, lines, Tone.OPEN, footer, turning("roster", page, pages))


def sheet_form(action: str, name: str, text: str) -> Form:
    hint = "STR 14, DEX 16, HP 18, Stealth +7 · or Physical 3, Wind 3 · or paste a stat block"
    questions = [
        Question("name", "Name", value=name, longest=MAX_NAME),
        Question("sheet", "Sheet", hint, text, required=False, longest=LONGEST_SHEET),
    ]
    return Form("Character sheet", action, questions)


def notes_form(action: str, npc: Character) -> Form:
    hint = "Motives, secrets, a voice. Only GMs see this."
    question = Question("notes", "Notes", hint, npc.notes, required=False, longest=MAX_NOTES)
    return Form(clip(f"Notes on {npc.name}", 45), action, [question])


def unsaved(refusal: Refusal, text: str, action: str) -> Card:
    """The text is kept on this card, from which `offered_text` takes it back."""
    button = Button("Correct it", action, "primary")
    message = refusal_text(refusal)
    return Card("✏️ Not saved", _kept(text), Tone.FAILURE, "", [button], message=message)


def doubted(doubt: str, text: str, save: str, correct: str) -> Card:
    """Likewise, for a sheet that can be saved but perhaps should not be."""
    controls = [
        Button("Save anyway", save, "danger"),
        Button("Correct it", correct, "primary"),
        Button("Cancel", "cancel"),
    ]
    return Card("⚠️ Save this sheet?", _kept(text), Tone.FAILURE, "", controls, message=doubt)


def _kept(text: str) -> list[str]:
    return [_FENCE, text.replace("``", "''"), _FENCE] if text else ["The sheet was empty."]


def offered_text(shown: str) -> str:
    """Nothing, if the card was cut short: half a sheet could be saved without anyone noticing."""
    text, fence, _ = shown.partition(_FENCE)[2].partition(_FENCE)
    return text.strip() if fence else ""


def deleting(character: Character, ending: Sequence[str], action: str) -> Card:
    lines = [
        f"With nobody left in their place, that ends {listed(ending, 1500)}.",
        "`/undo` can take it back.",
    ]
    controls = [Button("Delete", action, "danger"), Button("Cancel", "cancel")]
    return Card(f"⚠️ Delete {literal(character.name)}?", lines, Tone.FAILURE, controls=controls)


def overwriting(clashes: Sequence[str], action: str, file: Download) -> Card:
    lines = [f"This file would replace {listed(clashes, 3000)}.", "Nothing has been imported yet."]
    controls = [Button("Replace", action, "danger"), Button("Cancel", "cancel")]
    return Card("⚠️ Replace what is here?", lines, Tone.FAILURE, controls=controls, files=[file])


def imported(
    characters: Sequence[Character], notes: Sequence[str], extras: tuple[int, int] | None
) -> Card:
    """`extras` counts a table's decks and scenes."""
    if len(characters) == 1 and extras is None:
        return sheet(characters[0], ["Imported.", *notes])
    lines = [listed((each.name for each in characters), 2000) or "No characters."]
    footer = "Hand a character to a player with /character give."
    if extras:
        decks, scenes = counted(extras[0], "deck"), counted(extras[1], "open scene")
        lines.append(f"With the table's rules, any prep and journals, {decks} and {scenes}.")
        footer = "/board shows the scenes." if extras[1] else ""
    lines += fitting(1500, ([literal(note) for note in notes[:most]] for most in (8, 3, 1)))
    return Card(f"✅ Imported {counted(len(characters), 'character')}", lines, Tone.SUCCESS, footer)


def _d20(held: D20Sheet) -> tuple[list[str], list[str]]:
    stats = []
    for stat in STATS:
        if ability := held.stats.get(stat):
            bonus = signed(ability.bonus)
            shown = bonus if ability.score is None else f"{ability.score} ({bonus})"
            stats.append(_unbroken(f"**{stat}** {shown}"))
    if held.defense is not None:
        stats.append(_unbroken(f"**Defense** {held.defense}"))
    skills = []
    for skill in held.skills:
        parts = [] if skill.total is not None else held.parts(skill.name)
        sums = ", ".join(f"{signed(part.value)} {part.label}" for part in parts)
        total = f"{literal(skill.name)} **{signed(held.modifier(skill.name))}**"
        skills.append(f"{total} ({sums})" if sums else total)
    attacks = [f"⚔️ {literal(attack.name)} **{literal(attack.dice)}**" for attack in held.attacks]
    return [dotted(*stats) or "No stats, so each is +0."], [*skills, *attacks]


def _xia(held: XiaSheet) -> list[str]:
    def trigrams(yang: bool) -> str:
        chosen = (name for name in TRIGRAMS if (name in YANG) == yang)
        return dotted(
            *(
                _unbroken(f"{SYMBOLS[n]} {held.name_of(n)} **{held.trigrams.get(n, 0)}**")
                for n in chosen
            )
        )

    traits = dotted(*(f"{name.title()} **{held.traits.get(name, 0)}**" for name in TRAITS))
    return [traits, f"Yang: {trigrams(True)}", f"Yin: {trigrams(False)}"]


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def _knacks(held: XiaSheet) -> list[str]:
    kinds = ("Specialties", held.specialties), ("Secrets", held.secrets)
    return [
        f"{heading}: {', '.join(map(literal, entries[start : start + 10]))}"
        for heading, entries in kinds
        for start in range(0, len(entries), 10)
    ]


def _paginated(items: Sequence[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    room = _PAGE_ROOM
    for item in items:
        if len(item) >= room and pages[-1]:
            pages.append([])
            room = _PAGE_ROOM
        pages[-1].append(item)
        room -= len(item) + 1
    return pages


def _state(character: Character) -> list[str]:
    """What play changes."""
    held = [f"**{_unbroken(counters.shown(each))}**" for each in character.all_counters]
    return [
        *(dotted(*held[start : start + 5]) for start in range(0, len(held), 5)),
        *(f"🔸 {conditions.described(each)}" for each in character.conditions),
    ]
