"""Xia's own conflict: attacks and defences in turn, paid for in chi."""
