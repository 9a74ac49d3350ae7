from libc.stdint cimport int8_t, uint8_t, uint64_t

from .flood cimport Fill
from .interrupt cimport Poll
from .place cimport Placement


cdef struct Rules:  # what any number of games on one thread can share
    Placement placement
    int clear_side  # of the square that the first click keeps clear: 0, 1 or 3
    Fill fill
    Poll poll

cdef struct GameState:
    uint8_t* board
    int8_t* view
    uint64_t index
    Py_ssize_t safe_left
    int status
    bint placed


cdef Py_ssize_t reveal(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil
cdef Py_ssize_t chord(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil
