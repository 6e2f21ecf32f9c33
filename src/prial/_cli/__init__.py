"""The commands, and play in the terminal."""
