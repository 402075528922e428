"""Rolls that stand alone, outside any scene."""
