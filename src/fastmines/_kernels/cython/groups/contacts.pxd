# Connected groups of cells on any topology, by union-find.
#
# One step takes a stretch of a row to a stretch of another row, so the members that it joins are
# found 64 at a time. Every step has its opposite, so only those that go forward in row order are
# taken. If a cell touches the next in its row, each run of members starts as one group, and of
# several adjacent contacts only the first is needed.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from ..common.adjacency cimport MOST_STEPS, Adjacency, Step
from ..common.bitmap cimport first_cells
from ..common.cpu cimport lowest_bit, pack
from ..common.interrupt cimport poll_after
from ..common.runtime cimport check_interrupt
from .union_find cimport find_root


cdef enum:
    SLACK = 64  # how many bytes `join_groups` may read past the last cell

cdef enum:
    CONTACTS = 256  # how many are listed before their unions are all made

cdef struct Stretch:  # cells in a row, which one step takes to other cells in a row
    Py_ssize_t start, target  # the first of each
    Py_ssize_t length
    int[2] turns  # -1, 0 or 1: whether the step crosses a seam, downwards and to the right

cdef struct Contacts:  # pairs of members that touch, and are yet to be joined
    Py_ssize_t count
    int32_t[CONTACTS + 64] ours, theirs


cdef inline int list_stretches(
    const Adjacency* adjacency, Py_ssize_t row, Stretch* out
) noexcept nogil:
    """Write the stretches of a row's forward steps, two at most for each; return how many."""
    cdef Py_ssize_t target, first, over, rows = adjacency.rows, cols = adjacency.cols
    cdef int k, down, right, count = 0
    cdef const Step* steps = adjacency.steps[row & 1]
    cdef Step step
    for k in range(adjacency.step_counts[row & 1]):
        step = steps[k]
        down = row + step.down >= rows
        if (step.down or step.right) < 0 or (down and not adjacency.wraps_down):
            continue
        target = (row + step.down - (down * rows)) * cols + step.right
        first, over = max(-step.right, 0), max(step.right, -step.right)
        out[count] = Stretch(row * cols + first, target + first, cols - over, [down, 0])
        count += step.down != 0 or step.right != 1  # The runs stand for that step.
        if over and adjacency.wraps_right:  # the cells that step off the row's end
            right = 1 if step.right > 0 else -1
            first = cols - over if step.right > 0 else 0
            target -= right * cols
            out[count] = Stretch(row * cols + first, target + first, over, [down, right])
            count += 1
    return count


cdef inline void start_runs(
    const uint8_t* members, int32_t* parents, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    """Make each run of members a group, and every other cell one of its own."""
    cdef Py_ssize_t cell
    cdef int32_t first = <int32_t>start
    parents[start] = first
    for cell in range(start + 1, stop):
        # Within a run the mask is 0, so `first` stays. Elsewhere it is all ones, and gives `cell`.
        first = max(first, <int32_t>cell & ((members[cell - 1] & members[cell]) - 1))
        parents[cell] = first


cdef inline void list_contacts(
    Contacts* found, const uint8_t* members, const Stretch* stretch, Py_ssize_t done, bint has_runs
) noexcept nogil:
    """List the contacts of up to 64 cells of a stretch."""
    cdef Py_ssize_t start = stretch.start + done, target = stretch.target + done
    cdef Py_ssize_t count = found.count
    cdef uint64_t contacts = pack(members + start) & pack(members + target)
    contacts = first_cells(contacts, stretch.length - done)
    if has_runs:
        contacts &= ~(contacts << 1)
    while contacts:
        found.ours[count] = <int32_t>(start + lowest_bit(contacts))
        found.theirs[count] = <int32_t>(target + lowest_bit(contacts))
        contacts &= contacts - 1  # which drops that contact
        count += 1
    found.count = count


cdef inline void join_contacts(Contacts* found, int32_t* parents) noexcept nogil:
    cdef int32_t ours, theirs, first, second
    cdef Py_ssize_t k
    for k in range(found.count):
        ours, theirs = parents[found.ours[k]], parents[found.theirs[k]]
        first, second = find_root(parents, ours), find_root(parents, theirs)
        parents[ours] = parents[theirs] = parents[max(first, second)] = min(first, second)
    found.count = 0


cdef inline int join_groups(
    const Adjacency* adjacency, const uint8_t* members, int32_t* parents, bint across_seams
) except -1 nogil:
    """Write a forest of the cells that are 1 in `members`, where none comes before its parent."""
    cdef Py_ssize_t row, cell, done, unpolled = 0, cols = adjacency.cols
    cdef bint has_runs = adjacency.has_runs
    cdef Stretch[MOST_STEPS] stretches
    cdef Stretch stretch
    cdef Contacts found
    found.count = 0
    for row in range(adjacency.rows):
        if has_runs:
            start_runs(members, parents, row * cols, (row + 1) * cols)
        else:
            for cell in range(row * cols, (row + 1) * cols):
                parents[cell] = <int32_t>cell
        poll_after(&unpolled, cols, check_interrupt)
    for row in range(adjacency.rows):
        for stretch in stretches[:list_stretches(adjacency, row, stretches)]:
            if (stretch.turns[0] or stretch.turns[1]) and not across_seams:
                continue
            done = 0
            while done < stretch.length:
                list_contacts(&found, members, &stretch, done, has_runs)
                if found.count >= CONTACTS:
                    join_contacts(&found, parents)
                done += 64
                poll_after(&unpolled, 64, check_interrupt)
    join_contacts(&found, parents)
    return 0
