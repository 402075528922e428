"""Xia skill tests: trait plus trigram, on one d6."""
