"""A file past a limit is refused for that reason, before it can cost much."""

import gzip
import json

import pytest

from tests.play.commands.helpers import as_file, file_of, read_json, refusal
from tests.play.scenes.helpers import challenge


def export(characters=(), **table):
    rules = {"action_points": 3, "free_activation": False}
    content = {"format": "leadline", "version": 1, "characters": characters, "table": rules | table}
    return json.dumps(content, ensure_ascii=False)


MARKS = "a" + "\u0301\u0316" * 60_000
MEI = {"name": "Mei", "sheet": "STR 9"}
SCENE = {"state": {}, "checksum": ""}
CASES = {
    "a name of marks": (lambda: export([MEI | {"name": MARKS}]), "50"),
    "a condition of marks": (
        lambda: export([MEI | {"conditions": [{"name": MARKS, "modifier": 1}]}]),
        "50",
    ),
    "a story of empty objects": (
        lambda: export(scenes=[SCENE | {"story": [{}] * 340_000}]),
        "more than any table",
    ),
    "a story within the count of values": (
        lambda: export(scenes=[SCENE | {"story": [{}] * 240_000}]),
        "larger than any",
    ),
    "journals full of faults": (
        lambda: export(sessions=[{"awards": [{"receivers": [{}] * 100}] * 9}] * 250),
        "sessions › 1",
    ),
    "unknown fields": (lambda: export(**{f"k{n}": 1 for n in range(400_000)}), "larger than any"),
    "empty lists": (lambda: '{"a":[' + "[]," * 2_700_000 + "[]]}", "more than any table"),
    "a sheet of repeats": (lambda: export([MEI | {"sheet": "Hide +1," * 30_000}]), "Mei"),
    "unclosed quotes": (lambda: '{"a":"' + '\\"' * 1_000_000, "JSON"),
}


@pytest.mark.parametrize("case", CASES)
async def test_a_costly_export_is_refused_with_its_cause(party, case):
    g, (text, cause) = party, CASES[case]
    file = "table.json.gz", gzip.compress(text().encode(), 1)
    assert cause in await refusal(g, g.slash(g.gm, "table import", file=file))


async def test_a_number_that_could_not_be_exported_again_is_refused(party):
    g = party
    await challenge(g, save_as="Marsh")
    content = read_json(file_of(await g.slash(g.gm, "table export")))
    content["table"]["prep"][0]["options"]["dc"] = 10**30
    assert "number" in await refusal(g, g.slash(g.gm, "table import", file=as_file(content)))


async def test_a_packed_roster_is_held_to_a_rosters_limit(party):
    g, file = party, ("all.csv.gz", gzip.compress(b"Name,STR\n" + b"\n" * 8_000_000 + b"Kit,9", 1))
    assert "1 MB" in await refusal(g, g.slash(g.ada, "character import", file=file))
