"""The bot's life: lock, migrate, serve, and finish the work in hand."""

import asyncio
import logging
import signal

from bot.client import Leadline
from bot.hosting.connection import stay_connected
from bot.hosting.daily_backups import DailyBackups
from bot.hosting.health import status_file
from bot.hosting.settings import Settings
from bot.hosting.watch import watch
from bot.store.admin.advisory import Shards
from bot.store.admin.diagnosis import diagnosed
from bot.store.admin.lock import locked
from bot.store.admin.migrate import migrate
from bot.store.database import Database, StoreFault
from bot.store.engine import open_engine, shown
from bot.store.store import Store

log = logging.getLogger(__name__)
_DRAIN_SECONDS = 20  # within compose.yaml's stop_grace_period


def run(settings: Settings, token: str) -> None:
    asyncio.run(_serve(settings, token))


async def _serve(settings: Settings, token: str) -> None:
    stopping = _stop_signal()
    url, count, ids = settings.database_url, settings.shard_count, settings.shard_ids
    async with locked(url, Shards(count, ids) if count and ids else None) as lock:
        log.info("Data is kept in %s", shown(url))
        await migrate(url, settings.backups)
        database = Database(open_engine(url))
        backups = DailyBackups(settings, database)
        async with Leadline(Store(database), shard_count=count, shard_ids=ids) as client:
            duties = [
                asyncio.create_task(stopping.wait()),
                asyncio.create_task(stay_connected(client, token)),
                asyncio.create_task(lock.keep()),
                asyncio.create_task(watch(client, database, backups, status_file(settings))),
                asyncio.create_task(backups.keep()),
            ]
            ended, _ = await asyncio.wait(duties, return_when=asyncio.FIRST_COMPLETED)
            await _drain(client)
            for duty in duties:
                duty.cancel()
            await asyncio.gather(*duties, return_exceptions=True)
        await database.close()
    try:
        for duty in ended:
            duty.result()
    except StoreFault:
        with diagnosed(url):
            raise
    log.info("Stopped")


async def _drain(client: Leadline) -> None:
    log.info("Stopping once the work in hand is done")
    try:
        await asyncio.wait_for(client.drain(), _DRAIN_SECONDS)
    except TimeoutError:
        log.warning("Stopping with answers still undelivered after %d seconds", _DRAIN_SECONDS)


def _stop_signal() -> asyncio.Event:
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in signal.SIGINT, signal.SIGTERM:
        try:
            loop.add_signal_handler(number, stopping.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    return stopping
