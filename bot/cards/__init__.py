"""State in, card out. Nothing here does I/O or knows the Discord library."""
