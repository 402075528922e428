"""The manual inside Discord."""
