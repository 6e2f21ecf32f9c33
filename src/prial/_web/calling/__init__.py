"""Calling a game on the page: the list of games, twists, wild cards and the builder."""
