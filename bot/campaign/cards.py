"""A game session's cards, and its journal as a file."""

from collections.abc import Iterable, Iterator, Sequence

from bot.cards.card import Button, Card, Download, Tone
from bot.cards.history import moment
from bot.cards.words import clip, counted, dotted, fitting, listed, literal, prose
from bot.model.campaign import Attendee, GameSession, SceneRecord
from bot.model.people import Place

ROUTE = "session"
_DESCRIPTION = 3900
_ROOMY = 150  # lines this long leave room for a scene's clues and costs


def name(session: GameSession) -> str:
    return dotted(f"Session {session.number}", session.title)


def address(session: GameSession) -> str:
    """With its start, since the number of a deleted session can be used again."""
    return f"{ROUTE}:{session.number}:{session.started}"


def roll_call(session: GameSession, unheard: Sequence[Attendee]) -> Card:
    lines = ["Action points are back. **Who is here?**"]
    groups = {"✅ Here": session.present, "💤 Away": session.absent, "❔ No word": unheard}
    lines += [f"{words}: {_names(group)}" for words, group in groups.items() if group]
    if session.included:
        lines.append(coverage(session))
    controls = [Button("I'm here", "here", "success"), Button("Can't make it", "away")]
    if unheard:
        controls.append(Button("Mark the rest away", "rest"))
    footer = "Whoever is away is left out of “everyone” until the session ends."
    card = Card(f"🎬 {literal(name(session))}", lines, Tone.OPEN, footer, controls)
    return card.addressed(address(session))


def coverage(session: GameSession) -> str:
    channels = ", ".join(f"<#{home}>" for home in session.homes)
    return f"The journal covers {channels}, with their public threads."


def previously(session: GameSession) -> Card:
    major = [scene for scene in session.scenes if scene.major] or session.scenes
    opening = [f"**{literal(name(session))}** · {_day(session)}", *prose(session.summary, 1800)]
    lines = _with_scenes(opening, session, major[-8:], [])
    return Card(
        "📜 Previously…", lines, footer=f"/session recap number:{session.number} has it all."
    )


def recap(session: GameSession) -> Card:
    opening = [dotted(_day(session), _attendance(session)), *prose(session.summary, 1500)]
    closing = [clip(line, 260) for line in _highlights(session)]
    closing += fitting(700, (_awards(session, most) for most in (600, 40)))
    title = dotted(f"📖 {literal(name(session))}", None if session.ended else "so far")
    lines = _with_scenes(opening, session, session.scenes, ["", *closing] if closing else [])
    return Card(title, lines, Tone.NEUTRAL, files=[journal(session)])


def journal(session: GameSession) -> Download:
    blocks = [
        f"# {literal(name(session))}",
        dotted(f"{moment(session.started):%Y-%m-%d}", _attendance(session, 10_000)),
        "\n".join(prose(session.summary)),
    ]
    if session.scenes:
        blocks.append("## What happened")
    for scene in session.scenes:
        blocks += [
            f"### {literal(scene.stakes or scene.noun.capitalize())}",
            f"{_link(session, scene)}: {literal(scene.outcome)}",
            "\n".join(f"- **{literal(line.name)}:** {_inline(line.text)}" for line in scene.story),
        ]
    if session.more_scenes:
        blocks.append(f"{counted(session.more_scenes, 'smaller scene')} did not fit.")
    sections = {"The dice": _highlights(session), "Experience": _awards(session, 10_000)}
    for heading, lines in sections.items():
        if lines:
            blocks += [f"## {heading}", "\n".join(f"- {line}" for line in lines)]
    text = "\n\n".join(filter(None, blocks)) + "\n"
    return Download(f"session-{session.number}.md", text.encode())


def deleting(session: GameSession) -> Card:
    lines = ["Its journal goes for good, apart from this file. Rolls and XP stay as they are."]
    controls = [
        Button("Delete", f"{address(session)}:delete:sure", "danger"),
        Button("Cancel", "cancel"),
    ]
    title = f"⚠️ Delete {literal(name(session))}?"
    return Card(title, lines, Tone.FAILURE, controls=controls, files=[journal(session)])


def _with_scenes(
    opening: list[str], session: GameSession, scenes: Sequence[SceneRecord], closing: list[str]
) -> list[str]:
    """As much of the scenes as fits: shorter lines first, then only the last major ones."""

    def versions() -> Iterator[list[str]]:
        for longest in 450, _ROOMY, _ROOMY - 1, 90:
            yield told(scenes, longest)
        major = [scene for scene in scenes if scene.major] or scenes
        for first in range(len(major) + 1):
            yield told(major[first:], 90)

    def told(shown: Sequence[SceneRecord], longest: int) -> list[str]:
        lines = [_scene_line(session, scene, longest) for scene in shown]
        if left_out := len(scenes) - len(shown):
            lines.append(f"The journal has {counted(left_out, 'more scene')}.")
        return lines or ["No scenes were played in the open."]

    room = _DESCRIPTION - len("\n".join([*opening, *closing]))
    return [*opening, "", *fitting(room, versions()), *closing]


def _scene_line(session: GameSession, scene: SceneRecord, longest: int) -> str:
    stakes = scene.stakes and f"**{clip(literal(scene.stakes), longest)}**"
    link = _link(session, scene)
    line = f"- {dotted(link, stakes, clip(literal(scene.outcome), longest))}"
    revealed = [each for each in scene.story if each.user is None and longest >= _ROOMY]
    return line + "".join(
        f"\n  - {literal(e.name)}: {clip(literal(e.text), longest)}" for e in revealed
    )


def _inline(words: str) -> str:
    """With its italics and bold, on one line."""
    return "".join(prose(" ".join(words.split()))).removeprefix("> ")


def _link(session: GameSession, scene: SceneRecord) -> str:

    place = Place(session.server, session.home, scene.channel, session.dm)
    return f"[{literal(scene.noun.capitalize())}]({place.link(scene.message)})"


def _day(session: GameSession) -> str:
    return f"<t:{int(moment(session.started).timestamp())}:D>"


def _names(attendees: Iterable[Attendee], most: int = 900) -> str:
    return listed((each.name for each in attendees), most)


def _attendance(session: GameSession, most: int = 250) -> str:
    """Whoever played a lent character counts twice, and its absent player not at all."""
    away = {each.user for each in session.absent}
    awarded = (each for award in session.awards for each in award.receivers)
    seen = [each for each in (*session.cast, *session.present, *awarded) if each.user not in away]
    came = {each.name: each for each in seen}
    absent = [each for each in session.absent if each.name not in came]
    return dotted(
        f"With {_names(came.values(), most)}" if came else None,
        f"Away: {_names(absent, most)}" if absent else None,
    )


def _highlights(session: GameSession) -> list[str]:
    rolls = {"🌟 Best roll": session.best, "💥 Worst roll": session.worst}
    return [
        f"{words}: **{literal(roll.roller.name)}** · {literal(roll.text)}"
        for words, roll in rolls.items()
        if roll
    ]


def _awards(session: GameSession, most: int) -> list[str]:
    return [
        f"⭐ **{award.xp:,} XP** for {_names(award.receivers, most)}" for award in session.awards
    ]
