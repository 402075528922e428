"""Leadline as a process beside two simpler bots, on the loopback stand-in for Discord."""
