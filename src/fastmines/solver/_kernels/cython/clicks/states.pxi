# The states of the sweep: frontier-based dynamic programming, with pruning by dominance.
#
# Each state has two children, one that skips the candidate and one that chords it. A child is
# dropped if another is so many clicks ahead that it stays level whatever is decided later. Equal
# states dominate each other, so that also merges them.


cdef struct ChordState:  # all that the undecided candidates need to know of a set of chords
    uint64_t marks  # the mines that are flagged, and the lone numbers that are open
    uint64_t reach  # the ports of all its groups
    Py_ssize_t first_group  # where its groups start in the array of them
    int32_t group_count  # of those that have a port
    int32_t clicks  # so far, less a constant; a group is paid for at once, and a merger refunded
    int32_t history  # its latest chord, or NO_CHORD
    bint is_chord  # whether it chords the candidate in hand, which `history` does not have yet

cdef struct Chord:  # a link of a list; the lists of different states share their tails
    int32_t cell  # walled
    int32_t previous  # or NO_CHORD

cdef enum:
    NO_CHORD = -1

cdef struct Groups:  # a growing array of groups, each as its set of ports
    uint64_t* ports
    Py_ssize_t count, capacity

cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(next_states)"""
    int next_states_avx2(void* job) except -1

cdef enum:
    COMPARISONS_PER_STEP = 256  # of two states by their marks, which settles most pairs
    GROUP_COMPARISONS = 8  # matching one group with another state's takes as long as so many
    RANKS = 32  # among children with equal clicks, by how many marks and ports they have


cdef inline void add_group(ChordStates states, ChordState* child, uint64_t ports) noexcept nogil:
    """Keep what is left of a group. One that has an opening also reaches the ports around it."""
    cdef uint64_t openings = ports & states.decision.openings
    while openings:
        ports |= states.decision.links[lowest_bit(openings)]
        openings &= openings - 1  # which drops the lowest bit
    ports &= states.decision.ports
    states.child_groups.ports[child.first_group + child.group_count] = ports
    child.group_count += ports != 0
    child.reach |= ports


cdef inline ChordState make_child(
    ChordStates states, const ChordState* parent, bint is_chord
) noexcept nogil:
    cdef const Decision* decision = states.decision
    cdef ChordState child = ChordState(
        parent.marks, 0, states.child_groups.count, 0, parent.clicks, parent.history, is_chord
    )
    cdef uint64_t ports, joined = decision.reaches, openings = decision.new_openings
    cdef Py_ssize_t k
    for k in range(parent.group_count):
        ports = states.groups.ports[parent.first_group + k]
        if is_chord and (ports & decision.joins):
            joined |= ports
            child.clicks -= 1
        else:
            add_group(states, &child, ports)
    if is_chord:  # it takes a click, a reveal for its group, and its flags
        child.clicks += 2 + popcount(decision.mines & ~parent.marks) - popcount(openings)
        child.marks |= decision.mines | decision.lone_numbers
        add_group(states, &child, joined)
    else:  # an opening is a group from the start, as it must be opened somehow
        while openings:
            add_group(states, &child, openings & -openings)
            openings &= openings - 1
    child.clicks += popcount(decision.final & decision.lone_numbers & ~child.marks)
    child.marks &= ~decision.final
    states.child_groups.count += child.group_count
    return child


cdef inline int count_cliques(const uint64_t* links, uint64_t ports) noexcept nogil:
    """Cover some ports greedily with sets in which all are linked, and count the sets."""
    cdef uint64_t linked_to_all
    cdef int cliques = 0
    while ports:
        cliques += 1
        linked_to_all = ports
        while linked_to_all:
            ports &= ~(linked_to_all & -linked_to_all)
            linked_to_all &= links[lowest_bit(linked_to_all)]
    return cliques


cdef inline bint groups_make_up(
    ChordStates states, const ChordState* leader, const ChordState* other, int lead,
    Py_ssize_t* comparisons,
) noexcept nogil:
    """Whether the other's groups can save at most `lead` clicks more than the leader's can.

    Each of them is built from the leader's. The first use of a group is free, and each further
    use could be worth a click. So could each clique of the ports that are still missing.
    """
    cdef const uint64_t* ours = states.child_groups.ports + leader.first_group
    cdef uint64_t missing, bit, used = 0
    cdef Py_ssize_t k, j
    for k in range(other.group_count):
        comparisons[0] += GROUP_COMPARISONS + leader.group_count
        missing = states.child_groups.ports[other.first_group + k]
        for j in range(leader.group_count):  # one group that has all the ports wastes no other
            bit = <uint64_t>1 << (j & 63)  # a bit that two groups share can only overcharge
            if not ((missing & ~ours[j]) | (used & bit)):
                used, missing = used | bit, 0
                break
        if not missing:
            continue
        for j in range(leader.group_count):
            bit = <uint64_t>1 << (j & 63)
            if (missing & ours[j]) and not (used & bit):
                used, missing = used | bit, missing & ~ours[j]
        for j in range(leader.group_count):
            lead -= (missing & ours[j]) != 0
            missing &= ~ours[j]
        lead -= count_cliques(states.decision.links, missing)
        if lead < 0:
            return False
    return True


cdef inline bint is_state_dominated(ChordStates states, ChordState child) except -1 nogil:
    """Compare it with the children kept so far. Each mark that one lacks could cost a click."""
    cdef const ChordState* kept = states.kept
    cdef Py_ssize_t k, comparisons = 0
    cdef int lead
    for k in range(states.count - 1, -1, -1):  # the latest are the likeliest
        lead = child.clicks - kept[k].clicks - popcount(child.marks & ~kept[k].marks)
        if lead < ((child.reach & ~kept[k].reach) != 0):
            continue
        if groups_make_up(states, &kept[k], &child, lead, &comparisons):
            states.budget.spend(1 + (comparisons + states.count - k) // COMPARISONS_PER_STEP)
            return True
    states.budget.spend(1 + (comparisons + states.count) // COMPARISONS_PER_STEP)
    return False


cdef inline Py_ssize_t bucket_of(const ChordState* child, int32_t fewest, int most) noexcept nogil:
    return (child.clicks - fewest) * RANKS + min(most - assets(child), RANKS - 1)


cdef inline int assets(const ChordState* child) noexcept nogil:
    return popcount(child.marks) + popcount(child.reach) + child.group_count


cdef inline int sort_children(ChordStates states, Py_ssize_t count) except -1 nogil:
    """A counting sort by clicks and then by assets, so that a dominant child comes first."""
    cdef const ChordState* children = states.children
    cdef int32_t fewest = children[0].clicks, dearest = fewest
    cdef Py_ssize_t k, bucket, buckets
    cdef int most = 0
    for k in range(count):
        fewest, dearest = min(fewest, children[k].clicks), max(dearest, children[k].clicks)
        most = max(most, assets(&children[k]))
    buckets = (dearest - fewest + 1) * RANKS
    grow(&states.buckets, &states.bucket_capacity, buckets + 1, sizeof(int32_t))
    memset(states.buckets, 0, (buckets + 1) * sizeof(int32_t))
    for k in range(count):
        states.buckets[bucket_of(&children[k], fewest, most) + 1] += 1
    for bucket in range(buckets):
        states.buckets[bucket + 1] += states.buckets[bucket]
    for k in range(count):
        bucket = bucket_of(&children[k], fewest, most)
        states.sorted[states.buckets[bucket]] = <int32_t>k
        states.buckets[bucket] += 1
    return 0


cdef inline int replace_states(ChordStates states) except -1 nogil:
    cdef Py_ssize_t k, count = 2 * states.count
    for k in range(states.count):
        states.children[2 * k] = make_child(states, &states.kept[k], False)
        states.children[2 * k + 1] = make_child(states, &states.kept[k], True)
    sort_children(states, count)
    states.count = 0
    for k in range(count):
        if not is_state_dominated(states, states.children[states.sorted[k]]):
            states.kept[states.count] = states.children[states.sorted[k]]
            states.count += 1
    return 0


cdef inline int next_states "next_states"(void* job) except -1 nogil:
    return replace_states(<ChordStates>job)


@cython.final
cdef class ChordStates:
    cdef Budget budget
    cdef const Decision* decision  # for the candidate in hand
    cdef ChordState* kept  # those that no other dominates, the cheapest first
    cdef ChordState* children  # two for each of those
    cdef Groups groups  # of the kept states
    cdef Groups child_groups  # of their children
    cdef int32_t* sorted  # the indices of the children, the most promising first
    cdef int32_t* buckets  # for sorting them
    cdef Chord* chords  # of every state that was ever kept
    cdef Py_ssize_t count, chord_count  # of `kept`, and of `chords`
    cdef Py_ssize_t kept_capacity, child_capacity, sorted_capacity, bucket_capacity, chord_capacity

    def __cinit__(self, Budget budget not None):
        self.budget, self.count = budget, 1
        grow(&self.kept, &self.kept_capacity, 1, sizeof(ChordState))
        self.kept[0] = ChordState(0, 0, 0, 0, 0, NO_CHORD, False)

    def __dealloc__(self):
        free(self.kept)
        free(self.children)
        free(self.groups.ports)
        free(self.child_groups.ports)
        free(self.sorted)
        free(self.buckets)
        free(self.chords)

    cdef int decide(self, int32_t cell, const Decision* decision) except -1 nogil:
        """Replace the states by those of their children that no other dominates."""
        cdef Py_ssize_t k, children = 2 * self.count
        # A child has its parent's groups, and at most two new openings or one chord's group.
        cdef Py_ssize_t groups = 2 * self.groups.count + 2 * children + 1
        grow(&self.kept, &self.kept_capacity, children, sizeof(ChordState))
        grow(&self.children, &self.child_capacity, children, sizeof(ChordState))
        grow(&self.sorted, &self.sorted_capacity, children, sizeof(int32_t))
        grow(&self.chords, &self.chord_capacity, self.chord_count + self.count, sizeof(Chord))
        grow(&self.child_groups.ports, &self.child_groups.capacity, groups, sizeof(uint64_t))
        self.decision, self.child_groups.count = decision, 0
        next_states_avx2(<void*>self) if use_avx2 else next_states(<void*>self)
        self.groups, self.child_groups = self.child_groups, self.groups
        for k in range(self.count):
            if self.kept[k].is_chord:
                self.chords[self.chord_count] = Chord(cell, self.kept[k].history)
                self.kept[k].history = <int32_t>self.chord_count
                self.chord_count += 1
        return 0
