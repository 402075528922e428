"""A conflict as arrays, and the best way to play it."""
