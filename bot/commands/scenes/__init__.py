"""The commands that start and steer scenes."""
