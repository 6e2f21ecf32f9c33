"""The best response to any bot, which is found by asking it about real hands."""
