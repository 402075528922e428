"""The scene engine, and one folder for each kind of scene."""
