"""Equilibria of the small games, and the strategies that hold them."""
