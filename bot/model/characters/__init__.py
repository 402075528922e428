"""Characters, what happens to them in play, and a table's roster of them."""
