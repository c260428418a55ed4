"""Where each column of a table comes from."""
