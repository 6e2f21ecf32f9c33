"""A game in progress: the table, actions, events and views."""

import prial._engine.sampling  # noqa: F401  (gives View its sampler)
