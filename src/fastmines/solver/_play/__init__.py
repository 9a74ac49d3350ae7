"""Which move is best, and how often does a strategy win?"""
