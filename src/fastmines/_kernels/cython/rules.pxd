# A game's state and its moves. See rules.pyx.

from libc.stdint cimport int8_t, uint8_t, uint64_t

from .adjacency cimport Adjacency
from .fill cimport Fill
from .interrupt cimport Poll
from .move_log cimport MoveLog
from .place cimport Placement


cdef struct Shapes:
    Adjacency counted  # the cells that a number counts
    Adjacency spread  # those that an opening spreads to

cdef struct Rules:  # what any number of games on one thread can share
    Placement placement  # the size and the seed
    int clear_side  # of the square that the first click keeps clear: 0, 1 or 3
    int connectivity  # 4 or 8
    const Shapes* shapes  # which cells touch; NULL if no game needs to be told
    Fill fill  # scratch, which `reserve_rules` must allocate before a move that may spread
    Poll poll  # called now and then in a long move
    MoveLog* log  # where to note the cells that open, or NULL
    bint fill_unlogged  # whether the move's latest fill is noted only in `fill` so far

cdef struct GameState:
    uint8_t* board  # the numbers and the mines; unspecified until `placed`
    int8_t* view  # what the player sees
    uint64_t index  # which of the seed's boards it gets
    Py_ssize_t mines  # on the board
    bint has_holes  # whether `view` shows any
    Py_ssize_t safe_left  # how many safe cells are not open
    int status  # PLAYING, WON or LOST
    bint placed  # whether the board has its mines


cdef int read_setup(Rules* rules, setup) except -1
cdef bytes read_shapes(Rules* rules, topology)
cdef int reserve_rules(Rules* rules) except -1
cdef int log_fill(Rules* rules) except -1 nogil
cdef Py_ssize_t reveal(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil
cdef Py_ssize_t chord(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil
