import asyncio
import random
import signal

from tests.hosting.host import SOAK, Host, until
from tests.hosting.play import audit, open_tables, play_on, playing

KILLS = 50 if SOAK else 2


async def test_whatever_was_shown_outlives_a_kill(tmp_path, url):
    async with Host(tmp_path, url) as host:
        await host.start()
        tables = await open_tables(host, each=6)
        host.settle = 0.001
        for _ in range(KILLS):
            async with playing(tables):
                busy = len(host.calls) + random.randrange(20, 400)
                await until(lambda busy=busy: len(host.calls) > busy)
                await asyncio.sleep(random.uniform(0, 0.02))
                host.bot.send_signal(signal.SIGKILL)
            await host.kill()
            await host.start()
            found = await audit(url, tables)
        await play_on(tables)
        await audit(url, tables)
        cut_off = sum(reply.answer_latency is None for table in tables for reply in table.sent)
        print(f"{KILLS} kills cut off {cut_off} interactions; all {found} shown results were kept")
        assert not host.violations
        assert "Traceback" not in host.bot.log
