"""Turn order: initiative, hit points and conditions in a fight."""
