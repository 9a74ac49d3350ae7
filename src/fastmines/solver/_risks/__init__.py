"""How likely is a mine in each cell, and which layouts fit a view?"""
