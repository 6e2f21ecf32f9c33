"""Counterfactual regret minimisation over that tree, and best responses."""
