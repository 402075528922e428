import asyncio

from bot.transport.deadlines import Deadlines


async def test_each_alarm_rings_once_in_order_and_never_early():
    loop, deadlines, rung, last = asyncio.get_running_loop(), Deadlines(0.02), {}, asyncio.Event()

    def alarm(name):
        due = loop.time() + 0.02
        return lambda: rung.setdefault(name, []).append(loop.time() > due - 0.001)

    cancelled = alarm("cancelled")
    deadlines.set(cancelled)
    deadlines.set(alarm("first"))
    deadlines.cancel(cancelled)
    await asyncio.sleep(0.01)
    deadlines.set(alarm("second"))
    deadlines.set(last.set)
    await last.wait()
    assert list(rung.items()) == [("first", [True]), ("second", [True])]


async def test_it_works_again_after_standing_empty():
    deadlines, early, late = Deadlines(0), asyncio.Event(), asyncio.Event()
    deadlines.set(early.set)
    deadlines.cancel(early.set)
    deadlines.set(late.set)
    await late.wait()
    assert not early.is_set()
