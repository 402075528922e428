"""Contested checks."""
