Bot=bot=None
