# What game.pyx gives the other modules.

cdef object new_game(tuple setup)
