"""Boards typed or printed as text, and CSV. Start with blocks.py."""
