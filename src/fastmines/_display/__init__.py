"""Boards and views as text, HTML and pixels, and the colours that they share."""
