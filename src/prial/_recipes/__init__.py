"""Games that a host writes in a few lines: read, checked, and then built from the usual steps."""
