"""A GM's request for one roll from each player."""
