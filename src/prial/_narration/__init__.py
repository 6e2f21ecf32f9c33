"""A view, put into plain words."""
