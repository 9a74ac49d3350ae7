# The values of fastmines._cells.

cdef enum:
    MINE = 9
    HIDDEN = -1
    FLAG = -2

cdef enum:
    PLAYING = 0
    WON = 1
    LOST = 2

cdef enum:
    MAX_CELLS = 0x7FFFFFFF
