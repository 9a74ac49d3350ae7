"""The neighbour count. Start with count.pyx."""
