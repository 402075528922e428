"""One move in the making: who is acting, for whom, and what it leaves behind."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic

from bot.call import Call
from bot.cards import checks
from bot.cards.card import Button, Card, Form, Option, Question
from bot.model.actor import Actor
from bot.model.characters.character import System
from bot.model.entry import Entry
from bot.model.scene import P, Scene
from bot.model.table import Table
from bot.scenes.engine import actors
from rules.d20.check import Check
from rules.refusal import Refusal

NOT_ON_RECORD = "That roll is no longer on record. /board shows how things stand."
MAX_MODIFIER = 999
CONFIRMED = ":!"  # ends the address of a button that answers a question
MAX_OPTIONS = 25  # in one of Discord's menus


class Ask(Exception):
    """A move needs a form filled in first. Its answers come back to the same move."""

    def __init__(self, title: str, *questions: Question, args: Sequence[str] = ()) -> None:
        self.title, self.questions, self.extra = title, questions, args

    def form(self, control: str) -> Form:
        return Form(self.title, ":".join([control, *self.extra]), self.questions)


class Confirm(Exception):
    """A move needs a yes first. The button that gives it comes back to the same move."""

    def __init__(self, question: str, label: str) -> None:
        self.question, self.label = question, label

    def card(self, address: str) -> Card:
        controls = [Button(self.label, address + CONFIRMED, "danger"), Button("Cancel", "cancel")]
        return Card(message=self.question, controls=controls)


@dataclass(slots=True)
class Action(Generic[P]):
    call: Call
    table: Table  # assign to it to change the table, in a way that /undo takes back
    scene: Scene[P]
    system: System | None = "d20"
    gm: bool = False  # a GM, or standing in for one in this scene
    runs: bool = False  # that, or the player who started a scene that needs no GM
    unattended: bool = False  # the bot makes this move, since a deadline has passed
    args: Sequence[str] = ()
    confirmed: bool = False
    on_record: bool = False  # pressed on a round's record, not on the board
    told: str = ""  # what the move was, for /undo
    fleeting: bool = False  # /undo takes it back together with the next move
    entries: list[Entry] = field(default_factory=list)
    spent: int = 0
    recorded: bool = False  # the kind's record takes the board's place, and a new board follows
    result: bool = False  # it shows a result, which must not land on a card out of sight
    to_bottom: bool = False  # the board is posted again, even if it is in sight
    renews: bool = False  # the deadline starts again, though the same people are awaited
    remark: str = ""  # markdown that stays in the channel, where no edit wipes it
    summons: bool = False  # ping whoever must act now, since an edit cannot
    called: Sequence[int] = ()  # users who know that they are awaited, whom a new board spares
    notices: list[Card] = field(default_factory=list)
    receipt: str = ""  # markdown for the mover alone, where the board shows no change

    @property
    def user(self) -> int:
        return self.call.person.id

    @property
    def own_seats(self) -> list[int]:
        return [seat for seat in self.scene.seats if self.scene.cast[seat].user == self.user]

    def actor(self, seat: int) -> Actor:
        """For a seat named by a button, which may be newer than a restored backup."""
        if not 0 <= seat < len(self.scene.cast):
            raise Refusal(NOT_ON_RECORD)
        return self.scene.cast[seat]

    def confirm(self, question: str, label: str) -> None:
        """Returns only once the presser has said yes. `question` is markdown."""
        if not self.confirmed:
            raise Confirm(question, label)

    def controls(self, seat: int) -> bool:
        return self.gm or self.scene.cast[seat].user == self.user

    def seat_among(self, eligible: Sequence[int], otherwise: str) -> int:
        """The seat that this press is for, asking when it could be several."""
        allowed = [seat for seat in eligible if self.controls(seat)]
        if chosen := self.call.answers.get("who"):
            if int(chosen) not in allowed:
                raise Refusal("That roll is no longer yours to make. Press the button again.")
            return self._equipped(int(chosen))
        if not allowed:
            raise Refusal(otherwise)
        # A GM whose own character has acted is asked, so that a double press rolls for nobody.
        likely = [seat for seat in allowed if seat in self.own_seats] if self.own_seats else allowed
        if len(likely) == 1:
            return self._equipped(likely[0])
        cast = self.scene.cast
        questions = [
            Question("who", "Who", options=[Option(cast[s].name, str(s)) for s in allowed])
        ]
        if any(cast[seat].needs_modifier for seat in allowed):
            questions.append(number_question(self.system)._replace(required=False))
        raise Ask("Roll for whom?", *questions)

    def enter(self, actor: Actor, *, needs_number: bool = True) -> int:
        """Seat an actor, or find the seat that they have."""
        if actor.user == self.user:
            self.welcome([actor])
        seat = self.scene.seat_for(actor)
        self.scene = self.scene.recast(seat, actors.of_system(self.table, actor, self.system))
        return self._equipped(seat) if needs_number else seat

    def welcome(self, newcomers: Iterable[Actor]) -> None:
        """Whoever joins a scene under way is no longer away."""
        held = (actor.sheet_holder(self.table) for actor in newcomers)
        if back := [replace(each, away=False) for each in held if each and each.away]:
            self.table = self.table.put(*back)

    def roll_logged(self, seat: int, skill: str | None, check: Check, dc: int | None) -> None:
        summary = checks.check_summary(skill, check, dc)
        self.entries.append(Entry.of_check(self.scene.cast[seat], summary, check, dc))

    def roll_restated(self, seat: int, check: Check, dc: int | None, skill: str | None) -> None:
        """As an activation has left it. The first line stays, since that may be undone."""
        summary = checks.check_summary(skill, check, dc)
        entry = Entry.of_check(self.scene.cast[seat], summary, check, dc)
        self.entries.append(entry._replace(kind="restated"))

    def note(self, text: str, lead: int | None = None, *, about: int = 0) -> None:
        """`about` files it with a roller's own history."""
        person = self.call.person
        self.entries.append(Entry("note", person.name, text, about, person.id, lead=lead))

    def _equipped(self, seat: int) -> int:
        """Someone with no sheet is asked for their number."""
        actor = self.scene.cast[seat]
        if actor.needs_modifier:
            typed = self.call.answers.get("number")
            if not typed:
                raise Ask(f"{actor.name} has no sheet", number_question(self.system))
            self.scene = self.scene.recast(seat, replace(actor, modifier=read_number(typed)))
        return seat


def number_question(system: System | None) -> Question:
    if system == "xia":
        return Question("number", "Rating", "Trait plus trigram, such as 6", longest=6)
    return Question("number", "Modifier", "Everything added to the d20, such as +5", longest=6)


def read_number(typed: str) -> int:
    plain = unicodedata.normalize("NFKC", typed).replace("−", "-").replace("–", "-")
    try:
        value = int(plain.replace(" ", ""))
    except ValueError:
        raise Refusal(f"“{typed}” is not a whole number. Try again with one, such as +5.") from None
    if abs(value) > MAX_MODIFIER:
        raise Refusal(f"That number must be within ±{MAX_MODIFIER}. Try again.")
    return value
