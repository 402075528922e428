"""Team rolls."""
