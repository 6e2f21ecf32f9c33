"""Cards in, a comparable score out."""
