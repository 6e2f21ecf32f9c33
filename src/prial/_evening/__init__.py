"""A run of games among the same people, in the terminal or at a hosted table."""
