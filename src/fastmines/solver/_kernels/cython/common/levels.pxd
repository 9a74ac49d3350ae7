cdef enum:  # the levels of logic, as in levels.py
    SINGLE = 1
    PAIR = 2
    CLUES = 3
    TOTAL = 4
    GUESS = 5
