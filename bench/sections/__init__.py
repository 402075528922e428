"""Each section measures one thing, prints its table and judges its targets."""
