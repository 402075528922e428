"""Between the Discord library and the rest: interactions in, responses out."""
