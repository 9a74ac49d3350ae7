# No-guess grids by local search: play by logic, and move a mine wherever it is stuck.
#
# solver/README.md gives the reasons, and docs/reproducibility.md fixes every choice. None may
# depend on how the solver reaches its conclusions, only on what they are. So a count that passes
# `max_work` ends the search with its error, and is never taken for a move that failed.

from fastmines._kernels.cython.common.adjacency cimport Adjacency, make_flat
from fastmines._kernels.cython.place.place cimport place_grids
from fastmines._kernels.cython.place.placement cimport Placement, make_placement


cdef enum:
    MOST_SLIDES = 16  # tried of each kind in the first pass; each later pass tries one fewer
    MOST_CELLS_TO_REPLAY = 4096  # up to here, deducing everything anew is faster than retracting
    PLAY_COST = 16  # playing a cell takes about as long as so many of those that a poll counts


@cython.final
cdef class Repair:
    cdef Analysis analysis  # of the game in progress
    cdef MovableLayout layout  # the grid, as repaired so far
    cdef Retraction retraction  # of what the moves since the last play may have spoilt, or None
    cdef int32_t mines  # on the whole board
    cdef int32_t start  # `row * cols + col` of the first click
    cdef int logic  # the hardest allowed
    cdef int32_t hidden_safe  # how many safe cells logic has left hidden; 0 if the game is won
    cdef Stream choices  # of the moves
    cdef int64_t attempts_left  # how many more moves may be tried
    cdef Py_ssize_t unpolled  # the work since the last check for Ctrl-C

    cdef bint run(self) except -1 nogil:
        """Move mines until logic clears the layout; return False if attempts run out."""
        cdef int32_t most_slides = MOST_SLIDES
        cdef bint is_replayed  # whether any cell may have changed since the kinds were saved
        # A move may have spoilt an earlier deduction, so only a pass with no move is proof.
        while not self.play_from_start():
            is_replayed = True
            while self.hidden_safe:
                if is_replayed:
                    self.layout.save_all_kinds()
                else:
                    self.layout.save_watched_kinds()
                is_replayed = self.retraction is None
                if self.slide(UNKNOWN, most_slides) or self.slide(MINED, most_slides):
                    continue
                if not self.take_try():
                    return False
                self.push()
            most_slides = max(most_slides - 1, 0)
        return True

    cdef bint play_from_start(self) except -1 nogil:
        """Play a new game by logic; return whether it is won."""
        memset(&self.layout.view[0], HIDDEN, self.layout.view.shape[0])
        self.layout.view[self.start] = 0
        self.hidden_safe = self.play(True)
        return self.hidden_safe == 0

    cdef int32_t play(self, bint is_new=False) except -1 nogil:
        """Play on from the open cells, as if deducing all else anew; return the safe cells left."""
        cdef const uint8_t* board = &self.layout.board[0]
        cdef int8_t* view = &self.layout.view[0]
        cdef int32_t start
        poll_after(&self.unpolled, PLAY_COST * self.layout.view.shape[0], check_interrupt)
        if is_new or self.retraction is None:
            load_view(self.analysis.knowledge, view, self.mines, False)
        else:
            self.retraction.retract()
        if self.retraction is None:
            play_by_logic(self.analysis, board, view, 0, self.logic)
        else:
            self.retraction.clear()
            if is_new:
                play_by_logic(self.analysis, board, view, 0, min(self.logic, CLUES))
            else:
                follow_changes(self.analysis, board, view, 0, self.logic)
            if self.logic == TOTAL:
                start = self.analysis.knowledge.trail_size
                play_by_logic(self.analysis, board, view, start, TOTAL)
                self.retraction.doubt_trail(start)
        return self.analysis.knowledge.unknown - self.analysis.knowledge.mines_left

    cdef bint slide(self, uint8_t kind, int32_t most) except -1 nogil:
        """Try slides of the mines of one kind; keep the first that opens a cell, if any does."""
        cdef int32_t k, mine, cell, hidden_safe, count = self.layout.list_slides(kind)
        cdef int32_t* slides = &self.layout.listed[0]
        for _ in range(min(most, count)):
            if not self.take_try():
                break
            k = self.draw_below(count)
            mine = slides[k] // 8
            cell = mine + self.analysis.knowledge.flat_around[slides[k] % 8]
            count -= 1
            slides[k] = slides[count]
            self.swap(mine, cell)
            hidden_safe = self.play()
            if hidden_safe < self.hidden_safe:
                self.hidden_safe = hidden_safe
                return True
            self.swap(mine, cell)
        return False

    cdef int push(self) except -1 nogil:
        """Move a mine that is in the way to any undecided safe cell, and play on."""
        cdef int32_t k = self.draw_below(self.layout.list_mines_in_the_way())
        cdef int32_t mine = self.layout.listed[k]
        k = self.draw_below(self.layout.list_undecided_safe_cells())
        self.swap(mine, self.layout.listed[k])
        self.hidden_safe = self.play()
        return 0

    cdef void swap(self, int32_t mine, int32_t cell) noexcept nogil:
        self.layout.toggle(mine)
        self.layout.toggle(cell)
        if self.retraction is not None:
            self.retraction.doubt(mine)
            self.retraction.doubt(cell)

    cdef bint take_try(self) noexcept nogil:
        """Use up an attempt; return False if there is none left."""
        if self.attempts_left == 0:
            return False
        self.attempts_left -= 1
        return True

    cdef int32_t draw_below(self, int32_t limit) noexcept nogil:
        cdef uint64_t drawn = 0
        draw(&self.choices, limit - 1, 1, limit, &drawn)
        return <int32_t>drawn


def repair_grid(
    uint8_t[:, ::1] out not None,
    int32_t mines,
    seed,
    clear,
    int logic,
    int64_t max_attempts,
    int64_t max_work,
):
    """Write a grid that logic clears from the cell of `clear`; return False if attempts run out."""
    cdef Py_ssize_t cell, rows = out.shape[0], cols = out.shape[1]
    cdef Adjacency flat
    make_flat(&flat, rows, cols, 8)
    cdef Placement placement = make_placement(&flat, mines, seed, clear)
    cdef uint8_t* grid = &out[0, 0]
    cdef bint found
    cdef Repair repair = Repair.__new__(Repair)
    repair.analysis = acquire_analysis(rows, cols, PLANE, max_work)
    repair.layout = MovableLayout(repair.analysis.knowledge)
    if rows * cols > MOST_CELLS_TO_REPLAY:
        repair.retraction = Retraction(repair.layout)
    repair.mines = mines
    repair.logic = logic
    repair.start = (clear[0] * cols) + clear[1]
    repair.choices = open_stream(placement.key, UINT64_MAX)  # the grid has index 0
    repair.attempts_left = max_attempts - 1  # the grid as placed is the first attempt
    with nogil:
        place_grids(&placement, 0, grid, 1, check_interrupt)
        repair.layout.load(grid)
        found = repair.run()
        for cell in range(rows * cols):
            grid[cell] = repair.layout.board[cell] == MINE
    release_analysis(repair.analysis)
    return found
