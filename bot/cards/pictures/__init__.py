"""Small PNGs for cards."""
