"""The terminal game of `fastmines play`."""
