"""The ASGI application, what every request goes through, and the server that runs it."""
