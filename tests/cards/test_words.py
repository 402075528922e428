import random
import re

import pytest

from bot.cards.words import BLANK, MAX_PROSE, literal, prose


@pytest.mark.parametrize("control", "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
def test_nothing_typed_can_turn_the_text_after_it_around(control):
    assert literal(f"Mei{control} rolls") == "Mei rolls"
    assert prose(f"Mei{control} rolls") == ["> Mei rolls"]


def test_narration_keeps_its_paragraphs_italics_and_bold():
    written = "She *leaps*, **twice**.\r\n\r\n\r\n  _Then_ ***falls***\nsnake_case 2 * 3"
    assert prose(written) == [
        "> She *leaps*, **twice**.",
        f"> {BLANK}",
        "> _Then_ ***falls***",
        r"> snake\_case 2 \* 3",
    ]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("*<@1> @everyone*", r"*\<\@1> \@everyone*"),
        ("[here](https://a.example)", r"\[here\](https\://a.example)"),
        ("  # Success", r"\# Success"),
        ("-# small", r"\-# small"),
        (">>> out", r"\>>> out"),
        ("||hid|| `a`", r"\|\|hid\|\| \`a\`"),
        ("**open", r"\*\*open"),
        ("*a\\*", "*a\\\\*"),
    ],
)
def test_narration_has_no_other_markup(written, shown):
    assert prose(written) == [f"> {shown}"]


def test_any_narration_stays_inside_its_quotation_and_its_room():
    dice = random.Random(0)
    pieces = ["*", "**", "_", "\n", "\u2028", "\\", "<@1>", "[a](b)", " ", "word", "#", "`"]
    for _ in range(300):
        written, most = (
            "".join(dice.choices(pieces, k=dice.randrange(400))),
            dice.randrange(10, 900),
        )
        lines = prose(written[:MAX_PROSE], most)
        assert len("\n".join(lines)) <= most
        for line in lines:
            bare = re.sub(r"\\.", "", line)
            assert re.fullmatch(r"> [^<@\[\]`\n]*", bare)
            assert bare.count("*") % 2 == 0
