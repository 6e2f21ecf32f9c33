"""Brag for three at short stacks, which is small enough to solve line by line."""
