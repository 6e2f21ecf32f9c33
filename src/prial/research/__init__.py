"""Prial's games for other libraries: import `pettingzoo`, `gymnasium` or `openspiel` from here.

Each needs the extra of the same name. docs/research.md is their manual.
"""
