"""Odds, the likely hands of opponents, and what each choice is worth. All of it uses NumPy."""
