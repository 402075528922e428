"""Making a Xia character in a guided form, and spending their experience."""

from dataclasses import replace

from bot.call import Answer, Call
from bot.cards import characters
from bot.cards import xia as cards
from bot.cards.card import Card
from bot.cards.words import literal
from bot.commands.character import sheets
from bot.model import visibility
from bot.model.characters.character import Character
from bot.model.table import Table
from bot.scenes.engine import changes, drafts
from rules.counters import XP, Counter
from rules.refusal import Refusal
from rules.sheets.reader import read_sheet
from rules.sheets.writer import write_sheet
from rules.xia import creation, experience
from rules.xia.sheet import KNACKS, TRIGRAMS, Sheet


async def press(call: Call, address: str) -> Answer:
    what, _, rest = address.partition(":")
    if what == "create":
        return await _create(call, rest)
    async with call.store.open(call.place) as work:
        before = work.table
        held = _own(call, before, int(rest))
        if what == "secrets" and (held.xia.secrets or held.xia.specialties):
            raise Refusal(f"{held} has chosen. Press Spend XP for more, or use /character edit.")
        if what == "spend" and cards.xp_of(held) <= 0:
            raise Refusal(f"{held} has no XP. A GM awards it with /session end.")
        form = (cards.spending_form if what == "spend" else cards.secrets_form)(held)
        if not call.submitted:
            return Answer(form=drafts.refilled(form, call))
        try:
            grown, words = (_spend if what == "spend" else _starting_secrets)(call, held)
            read_sheet(write_sheet(grown.sheet))  # so that it stays within a sheet's limits
        except Refusal as refusal:
            return Answer.private(drafts.refused(refusal, form, call, form.action))
        work.table = before.put(grown)
        undo = changes.record(call, work, before, words, hidden=held.npc)
    card = Card(message=f"🌱 {literal(words)}", controls=[undo])
    return Answer([changes.notice(call, card, private=held.npc)], edit=characters.sheet(grown))


async def _create(call: Call, target: str) -> Answer:
    sheets.existing(call, await call.store.table(call.place), target)
    form = cards.creation_form("", npc=target == sheets.NEW_NPC)
    if not call.submitted:
        return Answer(form=drafts.refilled(form, call))
    name, order = call.answers.get("name", ""), call.answers.get("traits", "0")
    chosen = [call.chosen(f"at{value}") for value in creation.CHOSEN_VALUES]
    try:
        sheet = creation.create(creation.TRAIT_ORDERS[int(order)], chosen)
    except Refusal as refusal:
        return Answer.private(drafts.refused(refusal, form, call, form.action))
    return await sheets.save(call, target, name, write_sheet(sheet))


def _own(call: Call, table: Table, id_: int) -> Character:
    held = table.roster.by_id.get(id_)
    if held is None or held.system != "xia" or not visibility.sees_sheet(table, call.person, held):
        raise Refusal("That sheet is no longer here. See /character list.")
    if held.owner != call.person.id and not table.is_gm(call.person):
        raise Refusal(f"Only {held}'s player, or a GM, can do that.")
    return held


def _spend(call: Call, held: Character) -> tuple[Character, str]:
    (bought, _, was), xp = call.answers.get("buy", "").partition(":"), cards.xp_of(held)
    name = call.answers.get("name", "").strip()
    if knack := next((each for each in KNACKS if each == bought), None):
        if not name:
            raise Refusal(f"Give the new {knack} a name.")
        purchase = experience.learn(held.xia, knack, name, xp)
    else:
        trigram = next((each for each in TRIGRAMS if each == bought), None)
        if trigram is None or was != str(held.xia.trigrams.get(trigram, 0)):
            raise Refusal("That trigram has changed, and its price with it. Choose again.")
        if name:
            raise Refusal(
                f"A trigram takes no name. To learn “{name}”, buy a new secret or specialty. "
                f"To raise {held.xia.name_of(trigram)}, leave the name empty."
            )
        purchase = experience.raise_trigram(held.xia, trigram, xp)
    left = replace(held.counter(XP) or Counter(XP, 0), value=xp - purchase.cost)
    words = f"{held} spends {purchase.cost} XP on {purchase.what}, and has {left.value} left."
    grown = held.rewritten(held.name, purchase.sheet).with_counter(left)
    for old, new in zip(held.pools, grown.pools, strict=True):  # a wound stays the same size
        grown = grown.with_counter(replace(new, value=old.value + (new.max or 0) - (old.max or 0)))
    return grown, words


def _starting_secrets(call: Call, held: Character) -> tuple[Character, str]:
    numbers = range(1, creation.STARTING_KNACKS + 1)
    typed = [(k, call.answers.get(f"{k}{n}", "").strip()) for k in KNACKS for n in numbers]
    sheet: Sheet = creation.with_knacks(held.xia, [each for each in typed if each[1]])
    known = " and ".join([*sheet.secrets, *sheet.specialties])
    return held.rewritten(held.name, sheet), f"{held} starts with {known}."


ROUTES = {cards.ROUTE: press}
