"""Why is a cell safe, or a mine?"""
