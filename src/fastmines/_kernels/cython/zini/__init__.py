"""ZiNi, and the 3BV units that the click metrics work on. Start with zini.pyx."""
