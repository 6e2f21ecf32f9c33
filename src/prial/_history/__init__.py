"""Games to and from history files."""
