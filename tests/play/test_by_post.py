"""A duel between two players in a thread, with restarts and days between the moves."""


async def test_a_duel_by_post_outlives_restarts_and_weeks(party):
    g, thread = party, party.thread()
    board = await g.slash(
        g.gm, "conflict start", thread, kind="standard", stakes="Honour", hero="Mei", foe="Tam",
        hero_skill="Acrobatics", foe_skill="Athletics",
    )  # fmt: skip
    lines = []
    while "Choose maneuver" in board.labels:
        assert g.ada.mention in board.text
        assert g.bo.mention in board.text
        for who in g.ada, g.bo:
            form = await g.click(who, board, "Choose maneuver")
            await g.restart(days=4)  # with the form left open
            lines.append(f"Line {len(lines) + 1} by {who.name}")
            first = form.question("Maneuver")["options"][0]["value"]  # a finisher, once legal
            g.script(14, 8)
            result = await g.submit(who, form, maneuver=first, narration=lines[-1])
        board = [shown for shown in (result, *result.followups) if shown.labels][-1]

    assert board.title == "🏆 Mei wins"
    assert len(lines) == 8  # three steps a round, past Tam's threshold of 6, then a finisher
    recap = await g.slash(g.eve, "conflict recap", thread)
    assert sorted(lines, key=recap.text.index) == lines
    assert (await g.slash(g.eve, "conflict recap")).refused  # the thread's story is its own
