"""Dramatic conflicts."""
