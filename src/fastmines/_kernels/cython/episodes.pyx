"""Games as episodes: which board comes next, what a click earns, and when an episode ends."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memmove

from .batch cimport ON_ZERO, BatchCore, Games, click, cover, kind_of_click
from .cells cimport HIDDEN, PLAYING, WON
from .flood cimport release_fill
from .interrupt cimport SMALL_CELLS, check_interrupt, poll_after
from .ndarrays cimport Shape, bytes_of, new_array, new_scalar, new_vector
from .place cimport Placement
from .rng cimport Key, Stream, draw, open_stream
from .rules cimport Rules, reserve_rules

import numpy as np

from fastmines._support.actions import check_action

cnp.import_array()

cdef cnp.dtype INT64 = np.dtype(np.int64)


cdef enum:
    BLOCK = 256  # games

cdef struct Scoring:  # Like `Games`, it is copied for a loop.
    double* returns  # this and the next four are the memory of a records.Tallies
    int64_t* steps
    int64_t* wasted
    uint8_t* ended
    double* cell_rewards
    double[6] payoffs  # this and the next two are fields of records.EpisodeRules
    int64_t max_steps, max_wasted

cdef struct Blanks:  # the memory of a records.Blanks, which explains the fields
    Py_ssize_t count
    const int8_t* views
    Py_ssize_t view_stride  # 0 if one view serves for all
    const int32_t* mines
    const int32_t* present
    const uint8_t* boards  # or NULL

cdef struct Outcome:  # of a step in one game
    double reward
    bint terminated, truncated


cdef Blanks read_blanks(blanks) except *:
    """The arrays must outlive the result."""
    cdef const int8_t[:, :, ::1] views = blanks.views
    cdef const int32_t[::1] mines = blanks.mines, present = blanks.present
    cdef const uint8_t[:, :, ::1] boards = blanks.boards
    cdef Py_ssize_t stride = views.shape[1] * views.shape[2] if views.shape[0] > 1 else 0
    cdef Blanks read = Blanks(mines.shape[0], &views[0, 0, 0], stride, &mines[0], &present[0], NULL)
    if boards is not None:
        read.boards = &boards[0, 0, 0]
    return read


cdef inline Outcome score(const Scoring* scoring, const Games* games, Py_ssize_t k) noexcept nogil:
    """Count game k's last click. There is no branch, as any would often be mispredicted."""
    cdef int32_t status = games.status[k], opened = games.opened[k]
    cdef double reward = scoring.payoffs[2 * status + (opened > 0)]
    reward += scoring.cell_rewards[k] * opened
    cdef bint terminated = status != PLAYING
    cdef int64_t steps = scoring.steps[k] + 1
    cdef int64_t wasted = scoring.wasted[k] + ((opened == 0) & (not terminated))
    cdef bint truncated = (steps >= scoring.max_steps) | (wasted >= scoring.max_wasted)
    scoring.returns[k] += reward
    scoring.steps[k], scoring.wasted[k], scoring.ended[k] = steps, wasted, terminated | truncated
    return Outcome(reward, terminated, truncated)


@cython.final
cdef class PoolOrder:
    """The indices of a pool's episodes, by a Fisher-Yates shuffle that takes a step for each."""

    cdef int64_t[::1] order  # the grids that this pass has given, and then the others
    cdef Key key  # the seed
    cdef Stream stream  # of this pass
    cdef uint64_t this_pass  # counting from 0
    cdef Py_ssize_t place  # how many grids this pass has given

    cdef void resume(self, Key key, uint64_t taken) noexcept nogil:
        self.key = key
        self.begin_pass(taken // <uint64_t>self.order.shape[0])
        while <uint64_t>self.place < taken % <uint64_t>self.order.shape[0]:
            self.take()

    cdef void begin_pass(self, uint64_t number) noexcept nogil:
        cdef Py_ssize_t n
        cdef int64_t* order = &self.order[0]
        for n in range(self.order.shape[0]):
            order[n] = n
        self.this_pass, self.place, self.stream = number, 0, open_stream(self.key, ~number)

    cdef inline uint64_t take(self) noexcept nogil:
        """Return the next index."""
        cdef Py_ssize_t j, i = self.place, size = self.order.shape[0]
        cdef uint64_t step
        if i == size:
            self.begin_pass(self.this_pass + 1)
            i = 0
        draw(&self.stream, size - 1 - i, 1, size, &step)
        j = i + <Py_ssize_t>step
        self.order[i], self.order[j] = self.order[j], self.order[i]
        self.place = i + 1
        return (self.this_pass * size) + self.order[i]


@cython.final
cdef class EpisodeCore:
    """It replaces the games of a batch, and keeps the arrays of a records.Tallies up to date.

    A method that begins episodes raises OverflowError if an index would outgrow `index_type`.
    """

    cdef BatchCore batch
    cdef Games games  # those of `batch`
    cdef object tallies  # which own the memory of `scoring`
    cdef Scoring scoring
    cdef cnp.dtype index_type
    cdef uint64_t last_index  # the largest that it holds
    cdef uint64_t stride  # from a game's index to its next, where boards come in order
    cdef Py_ssize_t start  # the cell that is clicked at once; -1 for none
    cdef Blanks blanks  # a pool, or what the random boards draw from
    cdef object rules  # which own the memory of `blanks`
    cdef bint reports_mines
    cdef bint shares  # whether an episode's cells share a reward of 1, or each earn `per_cell`
    cdef double per_cell
    cdef PoolOrder order  # None if there is no pool
    cdef bint shuffled  # whether the next indices come from `order`

    def __cinit__(self, BatchCore batch not None, tallies, rules, index_type, uint64_t stride):
        cdef double[::1] returns = tallies.returns, cell_rewards = tallies.cell_rewards
        cdef int64_t[::1] steps = tallies.steps, wasted = tallies.wasted
        cdef uint8_t[::1] ended = tallies.ended
        self.batch, self.games, self.tallies = batch, batch.games, tallies
        self.scoring.returns, self.scoring.steps = &returns[0], &steps[0]
        self.scoring.wasted, self.scoring.ended = &wasted[0], &ended[0]
        self.scoring.cell_rewards = &cell_rewards[0]
        self.scoring.payoffs = rules.payoffs.ravel().tolist()
        self.shares, self.per_cell = rules.per_cell is None, rules.per_cell or 0
        self.scoring.max_steps, self.scoring.max_wasted = rules.max_steps, rules.max_wasted
        self.index_type = np.dtype(index_type)
        self.last_index = (~0ULL) >> (self.index_type == INT64)
        self.stride = stride
        self.start = -1 if rules.start is None else rules.start
        self.rules, self.blanks = rules, read_blanks(rules.blanks)
        self.reports_mines = rules.reports_mines
        if self.blanks.boards != NULL:
            self.order = PoolOrder()
            self.order.order = np.zeros(self.blanks.count, np.int64)

    @property
    def taken(self):
        """How many episodes the pool's shuffled order has given; None if it is not in use."""
        if self.shuffled:
            return (self.order.this_pass * self.blanks.count) + self.order.place

    def shuffle(self, uint64_t taken):
        """Take the next indices from the pool's shuffled order, which has given `taken` already."""
        assert self.order is not None
        self.order.resume(self.batch.rules.placement.key, taken)
        self.shuffled = True

    def begin_at(self, uint64_t first):
        """Begin episode `first + k` in each game k. From then on the boards come in order."""
        cdef Rules rules = self.rules_to_begin()
        cdef Py_ssize_t k, unpolled = 0
        self.shuffled = False
        try:
            with nogil:
                for k in range(self.games.size):
                    self.begin(&rules, k, first + k, &unpolled)
        finally:
            release_fill(&rules.fill)

    def begin_next(self, const uint8_t[:] chosen not None):
        """Begin the next episode in the chosen games."""
        cdef Rules rules = self.rules_to_begin()
        cdef Py_ssize_t k, unpolled = 0
        try:
            with nogil:
                for k in range(self.games.size):
                    if chosen[k]:
                        self.begin(&rules, k, self.next_index(k), &unpolled)
        finally:
            release_fill(&rules.fill)

    def begin_on(self, blank):
        """Begin the first game's episode again, on another board."""
        cdef Blanks given = read_blanks(blank)
        cdef Rules rules = self.rules_to_begin()
        try:
            with nogil:
                self.begin_from(&rules, 0, &given, 0)
        finally:
            release_fill(&rules.fill)

    def advance(self):
        """Score the click just made in each game; return the rewards, terminated and truncated.

        A game whose episode had ended begins its next one instead, with no reward.
        """
        cdef cnp.ndarray rewards = new_vector(self.games.size, cnp.NPY_FLOAT64)
        cdef cnp.ndarray terminated = new_vector(self.games.size, cnp.NPY_BOOL)
        cdef cnp.ndarray truncated = new_vector(self.games.size, cnp.NPY_BOOL)
        cdef double* reward = <double*>bytes_of(rewards)
        cdef uint8_t* is_over = bytes_of(terminated)
        cdef uint8_t* is_cut_off = bytes_of(truncated)
        cdef Rules rules = self.rules_to_begin()
        cdef Scoring scoring = self.scoring
        cdef Games games = self.games
        cdef Outcome outcome
        cdef Py_ssize_t[BLOCK] ended
        cdef Py_ssize_t k, count, first = 0, unpolled = 0
        try:
            with nogil:
                # A branch on whether a game had ended would often be mispredicted. So every game
                # of a block is scored, while those are listed, and then they are put right.
                while first < self.games.size:
                    count = 0
                    for k in range(first, min(first + BLOCK, self.games.size)):
                        ended[count] = k
                        count += scoring.ended[k] != 0
                        outcome = score(&scoring, &games, k)
                        reward[k] = outcome.reward
                        is_over[k], is_cut_off[k] = outcome.terminated, outcome.truncated
                    for k in ended[:count]:
                        reward[k], is_over[k], is_cut_off[k] = 0, False, False
                        self.begin(&rules, k, self.next_index(k), &unpolled)
                    first += BLOCK
        finally:
            release_fill(&rules.fill)
        return rewards, terminated, truncated

    def step_first(self, action):
        """Click in the first game and score that. Once it has terminated, a step earns nothing."""
        cdef bint is_over = self.games.status[0] != PLAYING
        cdef bint is_past_end = is_over and self.scoring.ended[0]
        cdef Py_ssize_t cell = check_action(action, self.games.cells, is_over)
        cdef Rules rules = self.batch.rules
        if kind_of_click(&self.games, 0, cell) >= ON_ZERO:
            reserve_rules(&rules)  # only then, as that takes longer than another click does
        try:
            if self.games.cells <= SMALL_CELLS:
                click(&rules, &self.games, 0, cell)
            else:
                with nogil:
                    click(&rules, &self.games, 0, cell)
        finally:
            release_fill(&rules.fill)
        if is_past_end:
            return 0.0, True, False
        cdef Outcome outcome = score(&self.scoring, &self.games, 0)
        return outcome.reward, outcome.terminated, outcome.truncated

    def report(self):
        """Return new arrays of whether each game is won, its index, and how many cells opened.

        The mine counts follow, if the rules ask for them.
        """
        cdef Games games = self.games
        cdef cnp.ndarray won = new_vector(games.size, cnp.NPY_BOOL)
        cdef cnp.ndarray indices = new_vector(games.size, self.index_type.type_num)
        cdef cnp.ndarray opened = new_vector(games.size, cnp.NPY_INT64)
        cdef uint8_t* is_won = bytes_of(won)
        cdef int64_t* counts = <int64_t*>bytes_of(opened)
        cdef Py_ssize_t k
        for k in range(games.size):
            is_won[k], counts[k] = games.status[k] == WON, games.opened[k]
        memmove(bytes_of(indices), games.indices, games.size * sizeof(uint64_t))
        if self.reports_mines:
            return won, indices, opened, self.batch.arrays.mines.astype(INT64)
        return won, indices, opened

    def report_first(self, bint bool_mask):
        """Return a copy of the first game's view, and its `info`."""
        cdef const Placement* placement = &self.batch.rules.placement
        cdef Shape shape = Shape(False, 1, placement.rows, placement.cols)
        cdef Py_ssize_t cell, cells = self.games.cells
        cdef cnp.ndarray copy = new_array(&shape, cnp.NPY_INT8)
        cdef cnp.ndarray mask = new_vector(cells, cnp.NPY_BOOL if bool_mask else cnp.NPY_INT8)
        cdef cnp.ndarray won = cnp.PyArray_SimpleNew(0, NULL, cnp.NPY_BOOL)
        cdef const int8_t* view = self.games.views
        cdef uint8_t* is_hidden = bytes_of(mask)
        cdef int64_t opened = self.games.opened[0], mines = self.games.mines[0]
        memmove(bytes_of(copy), view, cells)
        for cell in range(cells):
            is_hidden[cell] = view[cell] == HIDDEN
        bytes_of(won)[0] = self.games.status[0] == WON
        cdef dict info = {
            "action_mask": mask,
            "is_success": won,
            "index": new_scalar(&self.games.indices[0], self.index_type, None),
            "opened": new_scalar(&opened, INT64, None),
        }
        if self.reports_mines:
            info["mines"] = new_scalar(&mines, INT64, None)
        return copy, info

    cdef Rules rules_to_begin(self) except *:
        """Return the rules, with scratch for the click at `start`, which the caller must free."""
        cdef Rules rules = self.batch.rules
        if self.start >= 0:
            reserve_rules(&rules)
        return rules

    cdef inline uint64_t next_index(self, Py_ssize_t k) except? 0 nogil:
        if self.shuffled:
            return self.order.take()
        if self.games.indices[k] > (~0ULL) - self.stride:
            raise OverflowError
        return self.games.indices[k] + self.stride

    cdef inline int begin(
        self, Rules* rules, Py_ssize_t k, uint64_t index, Py_ssize_t* unpolled
    ) except -1 nogil:
        cdef uint64_t n = 0, count = self.blanks.count
        cdef Stream stream
        if index > self.last_index:
            raise OverflowError
        self.games.indices[k] = index
        if self.blanks.boards != NULL:
            n = index % count
        elif count > 1:
            stream = open_stream(rules.placement.key, ~index)
            draw(&stream, count - 1, 1, count, &n)
        self.begin_from(rules, k, &self.blanks, n)
        return poll_after(unpolled, self.games.cells, check_interrupt)

    cdef inline int begin_from(
        self, Rules* rules, Py_ssize_t k, const Blanks* blanks, Py_ssize_t n
    ) except -1 nogil:
        """Begin game k from blank n."""
        cdef Py_ssize_t cells = self.games.cells
        if blanks.boards != NULL:
            memmove(self.games.boards + k * cells, blanks.boards + n * cells, cells)
        if blanks.present[n] < cells:  # Otherwise `cover` writes the whole view.
            memmove(self.games.views + k * cells, blanks.views + n * blanks.view_stride, cells)
        self.games.mines[k], self.games.present[k] = blanks.mines[n], blanks.present[n]
        self.games.given[k] = blanks.boards != NULL
        cover(&self.games, k)
        self.scoring.returns[k], self.scoring.steps[k], self.scoring.wasted[k] = 0, 0, 0
        self.scoring.ended[k] = False
        if self.start >= 0:
            click(rules, &self.games, k, self.start)
        cdef double share = 1.0 / max(self.games.safe_left[k], 1)
        self.scoring.cell_rewards[k] = share if self.shares else self.per_cell
        return 0
