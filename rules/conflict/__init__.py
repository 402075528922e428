"""Dramatic conflicts: decks, the engine that plays them, and their exact odds."""
