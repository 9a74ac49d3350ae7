# An object pool of one Analysis, which saves each call from allocating all of its arrays anew.
#
# A call takes the spare out of the pool in one atomic step, so no other thread or signal handler
# can share it. A call that raises never gives it back, so the spare is never half updated. No
# result depends on what it did before, as every count begins by loading a view afresh.


cdef enum:  # Anything larger is freed, so the pool holds three megabytes at most.
    MOST_POOLED_CELLS = 1 << 14
    MOST_ITEMS = 1 << 15  # in the dynamic arrays together

cdef list spares = []


cdef Analysis acquire_analysis(int32_t rows, int32_t cols, topology, int64_t max_work):
    """Return an Analysis for a board of this size and topology, which is the caller's alone."""
    cdef Analysis analysis
    try:
        analysis = spares.pop()
    except IndexError:
        return Analysis(rows, cols, topology, max_work)
    if (
        analysis.knowledge.rows != rows
        or analysis.knowledge.cols != cols
        or analysis.knowledge.topology is not topology
    ):
        return Analysis(rows, cols, topology, max_work)
    analysis.circuit.max_work = max_work
    return analysis


cdef int release_analysis(Analysis analysis) except -1:
    """Offer an Analysis to the next call. The caller must not use it again."""
    if is_worth_keeping(analysis):
        analysis.circuit.work = analysis.circuit.unpolled = 0
        spares.append(analysis)
        del spares[1:]  # another thread may have left one meanwhile
    return 0


cdef bint is_worth_keeping(Analysis analysis) noexcept nogil:
    cdef Py_ssize_t items = (
        analysis.circuit.node_capacity
        + analysis.circuit.term_capacity
        + analysis.sweep.key_capacity
        + analysis.sweep.new_key_capacity
        + analysis.sweep.table_capacity
        + analysis.tree.chance_capacity
    )
    return analysis.knowledge.size <= MOST_POOLED_CELLS and items <= MOST_ITEMS
