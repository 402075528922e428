"""What a GM is told of a deck, and every built-in one played to its end."""

import pytest

from rules.conflict import library
from tests.play.conflicts.helpers import BRAWL, add_brawl, newest
from tests.play.scenes.helpers import conflict, options_of, refused


async def test_adding_or_showing_a_deck_tells_its_pace_and_what_best_play_never_uses(party):
    g = party
    for shown in await add_brawl(g), await g.slash(g.ada, "deck show", kind="brawl"):
        assert all(fact in shown.text for fact in ("rounds on average", "The bouncer wins"))
    assert "Bouncer\n- Collar (Force)" in shown.text
    assert "Force: Athletics" in shown.text
    trip = b'{ name = "Trip", type = "Force", drift = -2, check = -9 },\n    { name = "Wait"'
    worse = "brawl.toml", BRAWL.replace(b'{ name = "Wait"', trip)
    assert "Trip" in (await g.slash(g.gm, "deck add", file=worse)).text.partition("never uses")[2]


async def test_likely_slips_in_a_deck_are_pointed_out(party):
    source = b'kind = "hunt"\naliases = ["duel"]\nskills = ["Percepton"]\n'
    added = await party.slash(party.gm, "deck add", file=("hunt.toml", source))
    assert "Did you mean Perception?" in added.text
    assert "already means the duel deck" in added.text


async def test_an_overlong_deck_file_is_refused(party):
    file = "long.toml", b'kind = "long"\n' + b"#" * 200_000
    assert "200 kB" in await refused(party, party.slash(party.gm, "deck add", file=file))


@pytest.mark.parametrize("kind", [deck.kind for deck in library.kinds()])
async def test_a_party_plays_a_built_in_deck_to_its_end(party, kind):
    g = party
    await conflict(
        g, kind=kind, hero="Mei, Tam", foe="Orlo, Guard x2", foe_modifier=2, temper="sly"
    )
    for number in range(60):
        if any("Add consequence" in shown.labels for shown in g.messages()):
            break
        who = (g.ada, g.bo)[number % 2]
        form = await g.click(who, newest(g), "Choose maneuver")
        await g.submit(who, form, maneuver=options_of(form, "Maneuver")[0])
    assert "wins" in newest(g, "Add consequence").title
    assert "Round 1" in (await g.slash(g.eve, "conflict recap")).text
