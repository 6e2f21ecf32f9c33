"""What pages and scripts are told of a table."""
