"""A run of games among the same people."""
