"""What a table keeps between evenings: prepared scenes, and game sessions with their journals."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Self

from pydantic import Field

from bot.model import codec
from rules import names
from rules.names import MAX_NAME

MAX_PREP = 100
MAX_OPTION = 2000  # characters; no command that starts a scene takes a longer one
MAX_SESSIONS = 250
MAX_NUMBER = 100_000  # of a session
MAX_SCENES = 40  # in one journal
MAX_STORY_LINES = 40  # of one scene
MAX_STORY = 10_000  # characters, of all the scenes in a journal
MAX_ATTENDEES = 100
MAX_AWARDS = 10
MAX_INCLUDED = 10
MAX_TITLE = 100
MAX_SUMMARY = 1500
MAX_LINE = 400
MAX_XP = 100_000

# The bounds are checked when a value is read, so they hold for one from a file too.
_Id = Annotated[int, Field(ge=0, lt=2**63)]
_Name = Annotated[str, Field(max_length=2 * MAX_NAME)]
_Line = Annotated[str, Field(max_length=MAX_LINE)]
OptionValue = bool | int | Annotated[str, Field(max_length=MAX_OPTION)]


@dataclass(frozen=True, slots=True)
class Prep:
    """A command that starts a scene, kept with its options as they were typed."""

    __pydantic_config__ = codec.STRICT

    name: Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
    command: _Name
    options: Annotated[Mapping[_Name, OptionValue], Field(max_length=25)]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return names.fold(self.name)

    def without_user(self, user: int) -> Self:
        mention = re.compile(rf"<@!?{user}>|(?<!\d){user}(?!\d)")
        options = {
            name: mention.sub("Someone", value) if isinstance(value, str) else value
            for name, value in self.options.items()
        }
        return replace(self, options=options)


@dataclass(frozen=True, slots=True)
class Attendee:
    user: _Id
    name: _Name  # of their character, if they have one


@dataclass(frozen=True, slots=True)
class StoryLine:
    """Someone's narration or, with no user, what the scene itself revealed."""

    user: _Id | None
    name: _Name
    text: _Line


@dataclass(frozen=True, slots=True)
class SceneRecord:
    noun: _Name
    stakes: _Line
    outcome: _Line
    channel: _Id
    message: _Id
    major: bool  # a conflict, challenge or fight, as against a roll or two
    story: Annotated[tuple[StoryLine, ...], Field(max_length=MAX_STORY_LINES)] = ()


@dataclass(frozen=True, slots=True)
class Highlight:
    roller: Attendee
    text: _Line


@dataclass(frozen=True, slots=True)
class Award:
    xp: Annotated[int, Field(ge=1, le=MAX_XP)]
    receivers: Annotated[tuple[Attendee, ...], Field(max_length=MAX_ATTENDEES)]
    channel: _Id
    change: _Id  # its line in that channel's history, which an undo strikes


_Attendees = Annotated[tuple[Attendee, ...], Field(max_length=MAX_ATTENDEES)]


@dataclass(frozen=True, slots=True)
class GameSession:
    """Times are the ids of the commands that began and ended it."""

    __pydantic_config__ = codec.STRICT

    number: Annotated[int, Field(ge=1, le=MAX_NUMBER)]
    server: _Id
    home: _Id  # the channel that it was played in, and the only one that its journal is posted in
    started: _Id
    ended: _Id = 0
    ended_in: _Id = 0  # the channel whose history has the ending, which an undo strikes
    roll_call: tuple[_Id, _Id] = (0, 0)  # its channel and message
    dm: bool = False
    title: Annotated[str, Field(max_length=MAX_TITLE)] = ""
    included: Annotated[tuple[_Id, ...], Field(max_length=MAX_INCLUDED)] = ()  # linked channels
    present: _Attendees = ()
    absent: _Attendees = ()
    marked_away: Annotated[tuple[_Id, ...], Field(max_length=500)] = ()  # characters, until the end
    summary: Annotated[str, Field(max_length=MAX_SUMMARY)] = ""
    scenes: Annotated[tuple[SceneRecord, ...], Field(max_length=MAX_SCENES)] = ()
    more_scenes: Annotated[int, Field(ge=0, le=10**9)] = 0
    cast: _Attendees = ()  # the players in those scenes, whom their words may name
    best: Highlight | None = None
    worst: Highlight | None = None
    awards: Annotated[tuple[Award, ...], Field(max_length=MAX_AWARDS)] = ()

    @property
    def homes(self) -> tuple[int, ...]:
        return self.home, *self.included

    @property
    def attendees(self) -> list[Attendee]:
        """Everyone that it names."""
        rollers = [highlight.roller for highlight in (self.best, self.worst) if highlight]
        receivers = [receiver for award in self.awards for receiver in award.receivers]
        return [*self.present, *self.absent, *self.cast, *rollers, *receivers]

    def without_user(self, user: int) -> Self:
        theirs = sorted({each.name for each in self.attendees if each.user == user}, key=len)
        spellings = [f"<@!?{user}>", str(user), *map(re.escape, reversed(theirs))]
        named = re.compile(rf"(?<!\w)(?:{'|'.join(spellings)})(?!\w)", re.IGNORECASE)

        def unnamed(text: str, most: int = MAX_LINE) -> str:
            return named.sub("Someone", text)[:most]

        def others(attendees: tuple[Attendee, ...]) -> tuple[Attendee, ...]:
            return tuple(each for each in attendees if each.user != user)

        def kept(highlight: Highlight | None) -> Highlight | None:
            if highlight is None or highlight.roller.user == user:
                return None
            return replace(highlight, text=unnamed(highlight.text))

        def scrubbed(scene: SceneRecord) -> SceneRecord:
            story = tuple(
                StoryLine(line.user, unnamed(line.name, MAX_NAME), unnamed(line.text))
                for line in scene.story
                if line.user != user
            )
            told = unnamed(scene.stakes), unnamed(scene.outcome)
            return replace(scene, stakes=told[0], outcome=told[1], story=story)

        awards = (replace(award, receivers=others(award.receivers)) for award in self.awards)
        return replace(
            self,
            title=unnamed(self.title, MAX_TITLE),
            summary=unnamed(self.summary, MAX_SUMMARY),
            present=others(self.present),
            absent=others(self.absent),
            cast=others(self.cast),
            scenes=tuple(map(scrubbed, self.scenes)),
            best=kept(self.best),
            worst=kept(self.worst),
            awards=tuple(award for award in awards if award.receivers),
        )
