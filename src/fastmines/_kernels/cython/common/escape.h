/* A way out of a failed count for callers that cannot take the GIL, which an exception needs.
 *
 * It is a long jump. That is sound because the functions which it leaves hold no lock, no
 * reference and no memory of their own: in the solver, every array belongs to an Analysis. */

#ifndef FASTMINES_ESCAPE_H
#define FASTMINES_ESCAPE_H

#include <setjmp.h>
#include <stddef.h>

#ifdef _MSC_VER
#define FM_THREAD_LOCAL __declspec(thread)
#else
#define FM_THREAD_LOCAL _Thread_local
#endif

#ifdef _WIN32
typedef jmp_buf fm_landing;
#define FM_SET_JUMP(landing) setjmp(landing)
#define FM_JUMP longjmp
#else /* On macOS, plain setjmp would make a system call to save the signal mask. */
typedef sigjmp_buf fm_landing;
#define FM_SET_JUMP(landing) sigsetjmp(landing, 0)
#define FM_JUMP siglongjmp
#endif

static FM_THREAD_LOCAL fm_landing *fm_current_landing; /* NULL outside fm_run_with_escape */
static FM_THREAD_LOCAL int fm_escape_code;

/* Return what the task returns, or the code with which it escapes. */
static inline int fm_run_with_escape(int (*task)(void *, void *), void *scratch, void *job) {
    fm_landing landing;
    fm_current_landing = &landing;
    if (FM_SET_JUMP(landing) == 0) {
        fm_escape_code = task(scratch, job);
    }
    fm_current_landing = NULL;
    return fm_escape_code;
}

/* Leave the task that this thread is running. If there is none, return. */
static inline void fm_escape(int code) {
    if (fm_current_landing != NULL) {
        fm_escape_code = code;
        FM_JUMP(*fm_current_landing, 1);
    }
}

#endif
