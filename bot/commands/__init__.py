"""The slash commands. Each reads its options, calls, and answers."""
