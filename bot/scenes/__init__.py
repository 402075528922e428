"""One pipeline for all play, and a short description of each kind of scene."""
