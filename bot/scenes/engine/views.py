"""Every card of a scene is drawn here, from a view without what its reader may not see."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.cards.card import Button, Card
from bot.cards.checks import PEEK, REVEAL
from bot.cards.deadline import deadline_line
from bot.cards.words import clip
from bot.model import visibility
from bot.model.people import Person
from bot.model.scene import Scene
from bot.model.secrecy import Secrecy
from bot.model.table import Table
from bot.scenes.engine.kinds import KINDS
from rules.refusal import Refusal

ROUTE = "s"
_ON_A_PEEK = "activate", "again"


def address(scene: Scene[Any]) -> str:
    return f"{ROUTE}:{scene.id}:{scene.undos}:{KINDS[scene.kind].phase(scene)}"


def named(scene: Scene[Any]) -> str:
    """Plain words for a scene, such as `the conflict “The ledger”`."""
    title = f" “{clip(scene.title, 60)}”" if scene.title else ""
    return f"the {KINDS[scene.kind].noun}{title}"


def public(scene: Scene[Any]) -> Scene[Any]:
    return _veiled(scene, range(len(scene.cast)))


def sees_all(scene: Scene[Any], table: Table, person: Person) -> bool:
    """Whoever does may reveal it, so a roller qualifies only once nobody else can still roll."""
    secrecy = scene.secrecy
    if visibility.keeps_secret(table, person, secrecy):
        return True
    if secrecy.dice == "self" or not secrecy.dice:  # they rolled it all, or typed the target
        return person.id == scene.starter and person.id not in secrecy.keepers
    if secrecy.target or KINDS[scene.kind].is_open(scene) or not _seen(scene, table, person):
        return False
    return bool(_own_view(scene, table, person).play == scene.play)


def may_peek(scene: Scene[Any], table: Table, person: Person) -> bool:
    return sees_all(scene, table, person) or bool(
        scene.secrecy.dice and _seen(scene, table, person)
    )


def board(scene: Scene[Any], table: Table) -> Card:
    view = public(scene)
    if table.gms and scene.starter not in table.gms:
        # Cards call on the starter to act for an NPC, which a player cannot do.
        view = replace(view, starter=table.gms[0])
    card = KINDS[scene.kind].draw(view, table)
    if KINDS[scene.kind].is_open(scene) and (due := deadline_line(scene.deadline, table.settings)):
        card.lines = [*card.lines, due]
    if _can_be_nudged(scene, table):
        card.controls = [*card.controls, Button("Nudge", "nudge")]
    if scene.secrecy:
        card.controls = [*card.controls, PEEK, REVEAL]
    return card.addressed(address(view))


def _can_be_nudged(scene: Scene[Any], table: Table) -> bool:
    """It waits for a player, and no deadline will remind them."""
    kind = KINDS[scene.kind]
    if not kind.is_open(scene) or (scene.deadline and scene.deadline.due):
        return False
    return any(scene.cast[seat].user for seat in kind.awaited(scene, table))


def record(scene: Scene[Any]) -> Card | None:
    card = KINDS[scene.kind].record(public(scene))
    return card.addressed(address(scene)) if card else None


def peek(scene: Scene[Any], table: Table, person: Person) -> Card:
    secrecy = scene.secrecy
    if not secrecy:
        raise Refusal("That has been revealed. /board or /history shows it.")
    if not may_peek(scene, table, person):
        raise Refusal("That is hidden from you. It can be revealed by whoever may peek.")
    whole = sees_all(scene, table, person)
    view = replace(scene, secrecy=Secrecy()) if whole else _own_view(scene, table, person)
    card = KINDS[scene.kind].draw(view, table)
    # Where only the target is hidden, the board has these controls already.
    kept = [each for each in card.controls if secrecy.dice and each.action.startswith(_ON_A_PEEK)]
    if whole and secrecy.dice != "self":
        kept.append(REVEAL)
    return replace(card, controls=kept, message="", ping=()).addressed(address(scene))


def _seen(scene: Scene[Any], table: Table, person: Person) -> list[int]:
    """The seats whose dice this person may see."""
    makers = (scene.secrecy.makers or {}).items()
    return [
        seat
        for seat, maker in makers
        if visibility.sees_secret(table, person, scene.secrecy, maker)
    ]


def _veiled(scene: Scene[Any], seats: Collection[int]) -> Scene[Any]:
    """Without a hidden target and, if dice are hidden, without those of these seats."""
    secrecy = scene.secrecy
    play = KINDS[scene.kind].veil(scene.play, secrecy.target, seats if secrecy.dice else ())
    return scene if play is scene.play else scene.played(play)


def _own_view(scene: Scene[Any], table: Table, person: Person) -> Scene[Any]:
    return _veiled(scene, set(range(len(scene.cast))) - set(_seen(scene, table, person)))
