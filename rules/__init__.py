"""The games: pure, synchronous functions over immutable values, with the dice passed in."""
