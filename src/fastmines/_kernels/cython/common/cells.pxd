# The constants of fastmines._support.cells, for compiled code.

cdef enum:  # what a cell holds, besides the numbers from 0 to 8
    MINE = 9
    HIDDEN = -1
    FLAG = -2
    HOLE = -3

cdef enum:  # the members of Status
    PLAYING = 0
    WON = 1
    LOST = 2
