"""What `leadline purge --left-days` goes by."""

from bot.model.people import Place
from bot.store import bot_state


async def test_servers_joined_and_left_while_the_bot_was_down_are_caught_up_on(party):
    g, store = party, party.env.bot.store
    gone, dm = 7 << 22, 9 << 22
    for place in Place(gone, gone + 1, gone + 1), Place(dm, dm, dm, dm=True):
        async with store.open(place) as work:
            work.table = work.table.set(action_points=5)
    await bot_state.note_departure(store.database, g.guild.id, 1)

    await g.restart()
    await g.env.settle()

    assert list(await bot_state.departed(g.env.bot.store.database)) == [gone]
