"""The pages of /help: a file each, in menu order. A name in braces is filled in from the rules."""

from functools import cache
from importlib.resources import files

from bot.cards.card import Card, Menu, Option, Tone
from bot.help import lessons, search
from bot.scenes.conflict import cards as conflict
from rules.conflict import library
from rules.d20.challenge import ADVANTAGE_EFFECTS
from rules.d20.check import DC_NAMES
from rules.xia import guide
from rules.xia.sheet import SYMBOLS, YANG


@cache
def topics() -> dict[str, str]:
    """Titles, by topic."""
    return {topic: page.title for topic, page in _pages().items()}


def matching(typed: str) -> list[str]:
    """Topics, the best first."""
    return search.ranked(typed, _pages())


def page(topic: str) -> Card:
    menu = Menu("More help", "help", [Option(title, key) for key, title in topics().items()])
    text = _pages()[topic].text.format_map(_from_the_rules())
    practice = lessons.buttons() if topic == "start" else []
    return Card(f"📖 {topics()[topic]}", text.splitlines(), Tone.OPEN, controls=[*practice, menu])


@cache
def _pages() -> dict[str, search.Page]:
    pages = {}
    for file in sorted(files("bot.help").joinpath("pages").iterdir(), key=str):
        heading, text = file.read_text("utf-8").split("\n\n", 1)
        title, _, keywords = heading.removeprefix("# ").partition("\n")
        pages[file.name.partition("-")[2].removesuffix(".md")] = search.Page(title, keywords, text)
    return pages


@cache
def _from_the_rules() -> dict[str, str]:
    trigrams = (
        f"\n**{SYMBOLS[name]} {name.title()}** ({'Yang' if name in YANG else 'Yin'}) · "
        f"{each.sphere}\n"
        f"- Physical: {each.physical}\n- Social: {each.social}\n- Mental: {each.mental}"
        for name, each in guide.GUIDE.items()
    )
    return {
        "dcs": " · ".join(f"{name} **{dc}**" for dc, name in DC_NAMES.items()),
        "advantages": "\n".join(f"  - {effect}" for effect in ADVANTAGE_EFFECTS.values()),
        "maneuvers": "\n".join(conflict.chart(library.built_in()["standard"]).lines[2:]).strip(),
        "bands": "\n".join(
            f"- **{each.span}** · {each.name}: {each.example}" for each in guide.BANDS
        ),
        "when": "\n".join(f"- {line}" for line in guide.WHEN_TO_ROLL + guide.WHEN_NOT_TO_ROLL),
        "trigrams": "\n".join(trigrams),
    }
