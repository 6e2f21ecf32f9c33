"""The options and stretches of play that games share."""
