"""The public tree of a game for two, and how it is found."""
