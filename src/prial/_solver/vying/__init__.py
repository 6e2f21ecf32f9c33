"""Brag's betting for two with deep stacks, in a model small enough to solve.

Hands are bands of strength, which share no cards and never tie. A bet is the least or the most.
The tree grows only where a player comes, and rarer lines end in a showdown.
"""
