/* A way out of a failed count for callers that cannot take the GIL, which an exception needs.
 *
 * It is a long jump. That is sound because the functions which it leaves hold no lock, no
 * reference and no memory of their own: in the solver, every array belongs to an Analysis. */

#ifndef FASTMINES_ESCAPE_H
#define FASTMINES_ESCAPE_H

#include <Python.h>
#include <setjmp.h>
#include <stddef.h>

#ifdef _WIN32
typedef jmp_buf fm_jump_buffer;
#define FM_SET_JUMP(landing) setjmp(landing)
#define FM_JUMP longjmp
#else /* On macOS, plain setjmp would make a system call to save the signal mask. */
typedef sigjmp_buf fm_jump_buffer;
#define FM_SET_JUMP(landing) sigsetjmp(landing, 0)
#define FM_JUMP siglongjmp
#endif

typedef struct {
    fm_jump_buffer buffer;
    volatile int code; /* as it is written between the two returns of setjmp */
} fm_landing;

/* Each thread's landing, or NULL outside a task. Python's thread-specific storage needs no GIL. */
static Py_tss_t fm_current_landing = Py_tss_NEEDS_INIT;

/* Call this before any task; it returns 0 unless it fails. */
static inline int fm_prepare_escape(void) { return PyThread_tss_create(&fm_current_landing); }

/* Return what the task returns, or the code with which it escapes, or `if_not_run`. */
static inline int fm_run_with_escape(
    int (*task)(void *, void *), void *scratch, void *job, int if_not_run
) {
    fm_landing landing;
    landing.code = if_not_run;
    if (PyThread_tss_set(&fm_current_landing, &landing) == 0) {
        if (FM_SET_JUMP(landing.buffer) == 0) {
            landing.code = task(scratch, job);
        }
        PyThread_tss_set(&fm_current_landing, NULL);
    }
    return landing.code;
}

/* Leave the task that this thread is running. If there is none, return. */
static inline void fm_escape(int code) {
    if (PyThread_tss_is_created(&fm_current_landing)) {
        fm_landing *landing = PyThread_tss_get(&fm_current_landing);
        if (landing != NULL) {
            landing->code = code;
            FM_JUMP(landing->buffer, 1);
        }
    }
}

#endif
