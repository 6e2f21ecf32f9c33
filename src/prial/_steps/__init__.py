"""The steps that games are made of, a file for each kind of play."""
