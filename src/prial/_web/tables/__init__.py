"""The tables that a server holds: in memory, on the disk, and as time passes."""
