"""Xia, by Asklepios: skill tests, conflicts, making a character and experience."""
