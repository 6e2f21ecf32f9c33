"""A game in progress: the table, actions, events and views."""
