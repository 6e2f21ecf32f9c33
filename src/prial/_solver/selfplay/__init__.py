"""Brag's betting at a table of any size, learnt by playing against itself.

Everything public about a deal, with the hands that each player's betting suggests, goes into two
small networks. One gives the mix for every hand, and the other what each choice is worth.
docs/self-play.md has the method.
"""
