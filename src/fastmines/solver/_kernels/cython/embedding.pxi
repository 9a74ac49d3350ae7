# The entries for `capi`, which never take the GIL.
#
# An Analysis is a Python object, and none can be made without the GIL. So a pool of them is made at
# import, each with a lock, and a call borrows one and resizes it to its board. Such an Analysis is
# *quiet*: it never checks for Ctrl-C, which needs the GIL too. So does an exception, so a count
# that fails leaves by the long jump of escape.h, and the entry returns a negative code.

from cpython.pythread cimport (
    NOWAIT_LOCK, WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_release_lock,
    PyThread_tss_create, PyThread_type_lock,
)

from fastmines._kernels.cython.common.escape cimport (
    OUT_OF_MEMORY, Task, prepare_escape, run_with_escape,
)


cdef extern from "pythread.h" nogil:  # Cython's own declarations ask for the GIL.
    void* PyThread_tss_get(Py_tss_t* key)
    int PyThread_tss_set(Py_tss_t* key, void* value)

cdef enum:
    # A thread that finds a scratch busy tries the one so many further on. Those made one after the
    # other share cache lines, and would slow each other.
    SCRATCH_STEP = 7

cdef struct Scratch:
    void* analysis  # an Analysis, which a struct cannot own
    PyThread_type_lock lock  # held by the call that is using it

cdef struct Job:  # the arguments of an entry, which sets those that it has
    int32_t rows, cols, mines
    int64_t max_work
    const int8_t* view
    bint trust_flags
    double* risks
    Game* game
    Bitboards* bits

cdef list analyses = []  # keeps those of the scratches alive
cdef Scratch* scratches = NULL
cdef size_t scratch_count = 0
cdef Py_tss_t last_scratch  # for each thread, the index of the one that it had last


cdef int prepare_embedding(Py_ssize_t threads) except -1:
    """Make the pool, once, for so many calls at a time. Any more wait their turn."""
    global scratches, scratch_count
    cdef Analysis analysis
    cdef Py_ssize_t k
    if scratch_count:
        return 0
    if PyThread_tss_create(&last_scratch) or prepare_escape():
        raise MemoryError("no thread-specific storage is left for the solver")
    threads += threads % SCRATCH_STEP == 0  # The step is prime, so it now reaches them all.
    scratches = <Scratch*>checked(calloc(threads, sizeof(Scratch)))
    for k in range(threads):
        analysis = Analysis(1, 1, PLANE, 1)
        analysis.knowledge.quiet = analysis.circuit.quiet = True
        analyses.append(analysis)
        scratches[k] = Scratch(<void*>analysis, checked(PyThread_allocate_lock()))
    scratch_count = threads
    return 0


cdef int find_risks_quietly(
    const int8_t* view, int rows, int cols, int mines, bint trust_flags, int64_t max_work,
    double* out,
) noexcept nogil:
    """Write the risks on the plane; return whether any layout fits, or why the count escaped."""
    cdef Job job = Job(rows, cols, mines, max_work, view, trust_flags, out, NULL, NULL)
    return run_on_scratch(risks_task, &job)


cdef int is_solvable_quietly(
    const uint8_t* board, int8_t* view, int rows, int cols, int mines, int start, int logic,
    int64_t max_work,
) noexcept nogil:
    """Return whether logic clears a board from a hidden view, or why a count escaped."""
    cdef GameState state = GameState(mines, start, 0, 0, PLAYING, logic, logic)
    cdef Game game = Game(board, view, &state)
    cdef Bitboards memory
    cdef Job job = Job(rows, cols, mines, max_work, NULL, False, NULL, &game, NULL)
    if suits_bitboards(rows, cols):
        if not reserve_bitboards(&memory, rows, cols):
            return OUT_OF_MEMORY
        job.bits = &memory
    cdef int status = begin_game(&game, rows * cols, job.bits, False, never_interrupt)
    if status == UNDECIDED:
        status = run_on_scratch(game_task, &job)
    release_bitboards(job.bits)
    return status if status < 0 else status == WON


cdef int risks_task(void* analysis, void* arguments) except -1 nogil:
    cdef const Job* job = <Job*>arguments
    fit_to_job(<Analysis>analysis, job)
    if not (<Analysis>analysis).try_start(job.view, job.mines, job.trust_flags):
        return False
    copy_risks(<Analysis>analysis, job.risks)
    return True


cdef int game_task(void* analysis, void* arguments) except -1 nogil:
    cdef const Job* job = <Job*>arguments
    fit_to_job(<Analysis>analysis, job)
    return finish_game(<Analysis>analysis, None, job.game, job.bits)


cdef inline int fit_to_job(Analysis analysis, const Job* job) except -1 nogil:
    analysis.circuit.max_work = job.max_work
    analysis.circuit.work = analysis.circuit.unpolled = 0
    if analysis.knowledge.rows != job.rows or analysis.knowledge.cols != job.cols:
        analysis.resize(job.rows, job.cols)
    return 0


cdef int run_on_scratch(Task task, Job* job) noexcept nogil:
    """Return what the task does, or why it escaped. Free arrays that are large or half made."""
    cdef Scratch* scratch = borrow_scratch()
    cdef int outcome = run_with_escape(task, scratch.analysis, job, OUT_OF_MEMORY)
    if outcome < 0 or not is_worth_keeping(<Analysis>scratch.analysis):
        (<Analysis>scratch.analysis).release()
    PyThread_release_lock(scratch.lock)
    return outcome


cdef Scratch* borrow_scratch() noexcept nogil:
    """Lock the one that this thread had last, as that is in its cache, or else any that is free."""
    cdef size_t _, k = <size_t>PyThread_tss_get(&last_scratch)
    for _ in range(scratch_count):
        if PyThread_acquire_lock(scratches[k].lock, NOWAIT_LOCK):
            break
        k = (k + SCRATCH_STEP) % scratch_count
    else:
        PyThread_acquire_lock(scratches[k].lock, WAIT_LOCK)
    PyThread_tss_set(&last_scratch, <void*>k)  # It is only a hint, so a failure does no harm.
    return scratches + k
