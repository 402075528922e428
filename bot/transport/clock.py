"""Discord's time, as told by the ids of live interactions, since the host's clock may be wrong."""

from collections import deque

import discord

from bot.call import time_of

_SAMPLES = 32
_DOUBTFUL_SECONDS = 2.0


class Clock:
    def __init__(self) -> None:
        self._lags = deque([0.0], _SAMPLES)  # the least is the nearest to the host's error
        self._checked = False

    def now(self) -> float:
        """In Unix seconds."""
        return discord.utils.utcnow().timestamp() - min(self._lags)

    def age(self, snowflake: int) -> float:
        return self.now() - time_of(snowflake)

    def doubts(self, age: float) -> bool:
        """Whether an interaction may be dead. One from the future says nothing of its own age."""
        return age >= _DOUBTFUL_SECONDS or (age <= -_DOUBTFUL_SECONDS and not self._checked)

    def lag(self, snowflake: int) -> float:
        """Its age by the host's clock."""
        return discord.utils.utcnow().timestamp() - time_of(snowflake)

    def learn(self, lag: float, *, afresh: bool) -> None:
        """From an interaction that Discord let the bot answer, and so was new when it came."""
        if afresh:
            self._lags.clear()
        self._lags.append(lag)
        self._checked = True
