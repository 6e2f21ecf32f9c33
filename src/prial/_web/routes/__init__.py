"""The routes. Those under /api are public, and those under /page are the page's own."""
