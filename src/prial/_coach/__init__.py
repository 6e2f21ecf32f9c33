"""Advice on a decision, from a view or from a hand played at a real table."""
