"""A whole conflict retold, with a picture of the lead's path."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cards.card import Card, Download, Picture
from bot.cards.pictures import lead
from bot.cards.words import counted, listed, literal, prose
from bot.model.entry import Entry
from bot.model.scene import Scene
from bot.scenes.conflict import cards, story
from bot.scenes.conflict.state import ConflictPlay, members
from rules.conflict.engine import SIDES

MAX_ENTRIES = 1500  # of the latest; even at their longest, they fit in a file that Discord takes
_ROOM = 4000
_EXCERPT = 300  # of each speech, where the card cannot hold them all whole

_Scene = Scene[ConflictPlay]


class _Passage(NamedTuple):
    lines: list[str]  # markdown
    plain: str


def card(scene: _Scene, entries: Sequence[Entry]) -> Card:
    conflict = scene.play.conflict
    title, tone = (
        f"{cards.kind_name(conflict.deck)} · the story so far",
        cards.TONES[conflict.ahead],
    )
    closing = []
    if conflict.ending or scene.closed:
        title, tone = cards.ending(scene)
        if conflict.ending != "finisher":
            closing.append(literal(story.without_finisher(scene)))
        closing += cards.cost_lines(scene)
    opening, passages = [_sides(scene), cards.stakes(scene)], list(_passages(entries))
    room = _ROOM - len("\n".join([*opening, *closing]))
    told = _latest(passages, room)
    if told != passages:
        told = _latest(list(_passages(entries, _EXCERPT)), room)
    body = [line for passage in told for line in ("", *passage.lines)]
    lines = [*opening, *(body if passages else ["", "No round has been played yet."]), "", *closing]
    drawn = Card(title, lines, tone, picture=_picture(scene, entries))
    if told != passages:
        whole = len(entries) < MAX_ENTRIES
        drawn.footer = f"{'The whole' if whole else 'More of the'} story is in the file."
        ended = [f"{story.outcome(scene)}."] if conflict.ending else []
        text = "\n\n".join([scene.title, *(passage.plain for passage in passages), *ended])
        drawn.files = [Download("recap.txt", f"{text}\n".encode())]
    return drawn


def _sides(scene: _Scene) -> str:
    told = []
    for side in SIDES:
        names = listed((scene.cast[seat].name for seat in members(scene, side)), 200)
        role = scene.play.conflict.role(side)
        told.append(
            f"{cards.MARKS[side]} **{names or 'Nobody'}**{f' ({literal(role)})' * bool(role)}"
        )
    return " against ".join(told)


def _passages(entries: Sequence[Entry], longest_speech: int = _ROOM) -> Iterator[_Passage]:
    """A round, with what was said in it, or something done between rounds."""
    spoken: list[Entry] = []
    for entry in entries:
        if entry.kind == "speech":
            spoken.append(entry)
        elif entry.kind == "round":
            lines, plain = [f"__**{literal(entry.name)}**__"], [entry.name]
            for speech in spoken:
                lines += [f"**{literal(speech.name)}**", *prose(speech.text, longest_speech), ""]
                plain.append(f"{speech.name}: “{speech.text}”")
            lines += map(literal, entry.text.splitlines())
            yield _Passage(lines, "\n".join([*plain, entry.text]))
            spoken = []
        else:
            deed = f"{entry.name} {entry.text}."
            yield _Passage([f"*{literal(deed)}*"], deed)


def _latest(passages: list[_Passage], room: int) -> list[_Passage]:
    for count, passage in enumerate(reversed(passages)):
        room -= len("\n".join(passage.lines)) + 2
        if room < 0:
            return passages[len(passages) - count :]
    return passages


def _picture(scene: _Scene, entries: Sequence[Entry]) -> Picture:
    conflict = scene.play.conflict
    moments, standing = [], 0
    for entry in entries:
        if entry.lead is not None and (entry.kind == "round" or entry.lead != standing):
            moments.append(lead.Moment(entry.lead, rolled=entry.kind == "round"))
            standing = entry.lead
    course = cards.course(scene, conflict.hero_threshold, conflict.foe_threshold)
    rounds = counted(sum(moment.rolled for moment in moments), "round")
    png = lead.path(course, moments, conflict.deck.closes_from)
    return Picture.of(png, f"The lead over {rounds}: {cards.who_leads(scene)}.")
