"""Which boards need no guess, and how hard are they?"""
