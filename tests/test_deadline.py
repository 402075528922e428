import random

from bot.model.deadline import DAY, HOUR, LONGEST, SHORTEST, Deadline, read_deadline, span_words
from bot.model.quiet import QuietHours
from bot.model.table import TableSettings

NOW = 1_773_500_000  # two weeks before Europe changes its clocks
PLAIN = TableSettings()


def test_every_deadline_reads_back_from_its_words():
    dice = random.Random(0)
    for seconds in SHORTEST, LONGEST, *(dice.randint(SHORTEST, LONGEST) for _ in range(200)):
        assert read_deadline(span_words(seconds)) == seconds


def test_quiet_hours_never_shorten_a_wait_nor_hold_a_ping():
    dice = random.Random(0)
    for _ in range(2000):
        quiet = QuietHours(*dice.sample(range(0, 1440, 30), 2), "Europe/London")
        seconds = dice.choice([600, HOUR, 5 * HOUR, DAY, 7 * DAY])
        now = NOW + dice.randrange(30 * DAY)
        deadline = Deadline(seconds).started(TableSettings(quiet=quiet), now)
        assert now + seconds <= deadline.due == quiet.until(deadline.due)
        assert bool(deadline.reminder) == (seconds >= HOUR)
        if deadline.reminder:
            assert now < deadline.reminder == quiet.until(deadline.reminder)
            assert deadline.due - deadline.reminder >= 15 * 60


def test_a_shot_clock_ignores_quiet_hours():
    always = TableSettings(quiet=QuietHours(0, 1439))
    assert Deadline(30).started(always, NOW).due == NOW + 30


def test_one_players_move_gives_the_others_no_more_time_and_ends_a_run_of_lapses():
    running = Deadline(DAY, lapses=2).started(PLAIN, NOW)
    moved = running.after_move(PLAIN, NOW + HOUR, waiting=True, renewed=False)
    assert (moved.due, moved.reminder, moved.lapses) == (running.due, running.reminder, 0)
