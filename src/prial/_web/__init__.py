"""The server: its storage, routes and sockets, and the page that it serves."""
