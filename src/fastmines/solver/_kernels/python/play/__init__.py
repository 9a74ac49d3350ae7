"""Choosing guesses, and playing whole games."""
