"""A campaign between its scenes: game sessions, journals and prep."""
