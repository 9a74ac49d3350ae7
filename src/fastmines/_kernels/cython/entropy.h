/* Fresh 128-bit seeds from the operating system, for calls that are given none.
 *
 * The system call takes longer than an expert board does, so each thread fetches several seeds at
 * once and hands each out once. A forked child drops its copy of them, as its parent still has them.
 * Where fm_read_entropy returns 0, the caller falls back on os.urandom.
 */
#ifndef FASTMINES_ENTROPY_H
#define FASTMINES_ENTROPY_H

#include <Python.h>
#include <stdint.h>

#ifdef HAVE_GETRANDOM /* the system call behind os.urandom, if Python's own build found it */
#include <pthread.h>
#include <sys/random.h>

static _Thread_local struct {
    uint64_t words[32]; /* 256 bytes, the most that getrandom promises to give whole */
    int unused;         /* how many of them, from the first on */
} fm_entropy;

static int fm_hears_forks; /* set once, at import */

static void fm_drop_entropy(void) { fm_entropy.unused = 0; }

static void fm_start_entropy(void) {
    fm_hears_forks = pthread_atfork(NULL, NULL, fm_drop_entropy) == 0;
}

/* Write two words; return whether that could be done. */
static inline int fm_read_entropy(uint64_t *words) {
    if (fm_entropy.unused == 0) {
        const ssize_t size = sizeof(fm_entropy.words);
        if (!fm_hears_forks || getrandom(fm_entropy.words, size, GRND_NONBLOCK) != size) {
            return 0;
        }
        fm_entropy.unused = size / sizeof(uint64_t);
    }
    words[0] = fm_entropy.words[--fm_entropy.unused];
    words[1] = fm_entropy.words[--fm_entropy.unused];
    return 1;
}
#else
#define fm_start_entropy() ((void)0)
#define fm_read_entropy(words) 0
#endif

#endif
