"""`View.sample_game`: a game that fits all that one seat has seen."""
