"""Brag's betting for two with deep stacks, in a model small enough to solve.

Hands are bands of strength, and a bet is the least or the most. `learning` solves for both seats,
on a tree that grows where they come. `resolving` solves for one, and `following` plays from that.
"""
