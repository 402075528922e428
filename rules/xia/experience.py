"""Spending experience. Traits cannot be raised."""

from dataclasses import replace
from typing import NamedTuple

from rules import names
from rules.refusal import Refusal
from rules.xia.sheet import YANG, Knack, Pool, Sheet, Trigram

KNACK_COST = 1


class Purchase(NamedTuple):
    sheet: Sheet
    cost: int
    what: str


def trigram_cost(sheet: Sheet, trigram: Trigram) -> int:
    """Its present value. One at 0 is not free."""
    return max(sheet.trigrams.get(trigram, 0), 1)


def raise_trigram(sheet: Sheet, trigram: Trigram, xp: int) -> Purchase:
    """A pool that the sheet states grows as much as one that is worked out."""
    value = sheet.trigrams.get(trigram, 0)
    growth: dict[Pool, int] = {"yang" if trigram in YANG else "yin": 1}
    if trigram == "mountain":
        growth |= {trait: score for trait, score in sheet.traits.items() if score > 0}
    stated = {pool: size + growth.get(pool, 0) for pool, size in sheet.stated.items()}
    raised = replace(sheet, trigrams={**sheet.trigrams, trigram: value + 1}, stated=stated)
    what = f"{sheet.name_of(trigram)} {value} → {value + 1}"
    return _afforded(Purchase(raised, trigram_cost(sheet, trigram), what), xp)


def learn(sheet: Sheet, knack: Knack, typed: str, xp: int) -> Purchase:
    name = names.tidy(typed, knack)
    if "," in name or ";" in name:
        raise Refusal(f"That would read as more than one {knack}. Name one, with no comma in it.")
    if held := names.index(sheet.knacks(knack)).get(names.fold(name)):
        raise Refusal(f"{held} is on the sheet already.")
    if knack == "secret":
        learnt = replace(sheet, secrets=(*sheet.secrets, name))
    else:
        learnt = replace(sheet, specialties=(*sheet.specialties, name))
    return _afforded(Purchase(learnt, KNACK_COST, f"the {knack} {name}"), xp)


def _afforded(purchase: Purchase, xp: int) -> Purchase:
    if purchase.cost > xp:
        raise Refusal(
            f"It takes {purchase.cost} XP to buy {purchase.what}, and the sheet has {xp}."
        )
    return purchase
