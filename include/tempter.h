/* tempter: is there a walk from S to D through a grid maze of exactly T moves that enters no cell
 * twice?
 *
 *     tempter_solver *solver;
 *     tempter_result result;
 *     tempter_maze maze = {"S.X.\n..X.\n...D", 5};
 *     if (tempter_create(NULL, &solver) == TEMPTER_OK) {
 *         if (tempter_solve(solver, &maze, &result) == TEMPTER_OK && result.answer == TEMPTER_YES)
 *             puts(result.walk);
 *         tempter_free(result.walk);
 *         tempter_destroy(solver);
 *     }
 *
 * Any number of threads may use one solver at once. The library never prints, exits or handles a
 * signal. Later releases may add enumerators, and members at the end of tempter_options; they
 * change nothing else here. Build with `pkg-config --cflags --libs tempter`. */
#ifndef TEMPTER_H
#define TEMPTER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum tempter_status {
    TEMPTER_OK = 0,
    TEMPTER_BAD_ARGUMENT = 1,  /* a NULL pointer, or an option out of range */
    TEMPTER_BAD_MAZE = 2,      /* see tempter_maze */
    TEMPTER_OUT_OF_MEMORY = 3, /* an allocation failed */
    TEMPTER_NO_THREADS = 4,    /* the system refused to start one */
    TEMPTER_LIMIT_REACHED = 5, /* the time or memory limit stopped a search */
    TEMPTER_CANCELLED = 6,
    TEMPTER_INTERNAL_ERROR = 7 /* a walk failed its replay: please report it */
} tempter_status;

/* Such as "1.0.0". */
const char *tempter_version(void);

/* A phrase for a message. Never NULL. */
const char *tempter_status_text(tempter_status status);

/* Frees a walk or a list of lengths. NULL is fine. */
void tempter_free(void *memory);

/* ---- Mazes ---- */

/* `grid` is rows of equal length, each but perhaps the last ending in LF or CRLF. Its cells are
 * one S, one D, X or # for a wall and . for open, in either letter case. A side is at most 65,536,
 * the grid at most 2^24 cells, and `steps` at most 2^31 - 1. */
typedef struct tempter_maze {
    const char *grid;
    uint32_t steps;
} tempter_maze;

typedef enum tempter_walk_fault {
    TEMPTER_WALK_VALID = 0,
    TEMPTER_WALK_NOT_A_MOVE = 1,
    TEMPTER_WALK_OFF_GRID = 2,
    TEMPTER_WALK_INTO_WALL = 3,
    TEMPTER_WALK_REVISIT = 4,
    TEMPTER_WALK_PAST_DOOR = 5,
    TEMPTER_WALK_MISSES_DOOR = 6,
    TEMPTER_WALK_WRONG_LENGTH = 7
} tempter_walk_fault;

/* Follows `walk`, a string of U, D, L and R, with row 0 on top. `step`, unless NULL, gets the
 * first bad move, counted from 1; or the walk's length where no single move is at fault. */
tempter_status tempter_replay(const tempter_maze *maze, const char *walk, tempter_walk_fault *fault,
                              size_t *step);

/* ---- Solvers ---- */

typedef struct tempter_solver tempter_solver;

typedef struct tempter_options {
    size_t size;           /* set by tempter_default_options() */
    double time_limit;     /* CPU seconds a maze, summed over threads; 0 for none. Default 60 */
    uint64_t memory_limit; /* bytes for all of the solver's searches together. Default 2 GiB */
    uint32_t threads;      /* the caller's included; 0 for all CPUs. Default 1: it starts none */
    uint32_t explain;      /* not 0: results have walks and reasons. Default 1 */
} tempter_options;

/* Call this before changing any member, with `size` as sizeof *options. */
void tempter_default_options(tempter_options *options, size_t size);

/* NULL `options` are the defaults. On failure `*solver` is NULL. A solver that has started threads
 * does not survive fork(). */
tempter_status tempter_create(const tempter_options *options, tempter_solver **solver);

/* No call may be using the solver. NULL is fine. */
void tempter_destroy(tempter_solver *solver);

/* Makes the solver's calls return TEMPTER_CANCELLED within a fraction of a second: those under way,
 * and later ones until tempter_uncancel(). Safe in a signal handler. */
void tempter_cancel(tempter_solver *solver);

/* For when the cancelled calls have returned. */
void tempter_uncancel(tempter_solver *solver);

/* ---- Solving ---- */

typedef enum tempter_answer { TEMPTER_UNKNOWN = 0, TEMPTER_NO = 1, TEMPTER_YES = 2 } tempter_answer;

/* The first that applies. */
typedef enum tempter_reason {
    TEMPTER_REASON_NONE = 0,
    TEMPTER_REASON_UNREACHABLE = 1,
    TEMPTER_REASON_PARITY = 2,
    TEMPTER_REASON_TOO_SHORT = 3,     /* T is under the shortest walk */
    TEMPTER_REASON_TOO_FEW_CELLS = 4, /* T is at least the number of cells connected to S */
    TEMPTER_REASON_EXHAUSTED = 5
} tempter_reason;

/* As the program prints it, such as "too-short". Never NULL. */
const char *tempter_reason_text(tempter_reason reason);

typedef struct tempter_result {
    tempter_status status;
    tempter_answer answer; /* TEMPTER_UNKNOWN exactly where the status is not TEMPTER_OK */
    tempter_reason reason; /* of a NO, if explained */
    char *walk;            /* of a YES, if explained, for tempter_free(); else NULL */
} tempter_result;

/* Fills in `result` whatever happens, and returns its status. The walk depends on the maze and the
 * memory limit, but not on the threads. */
tempter_status tempter_solve(tempter_solver *solver, const tempter_maze *maze,
                             tempter_result *result);

/* Shares the mazes among the solver's threads, and fills in every result. Returns the first status
 * among them that is not TEMPTER_OK. */
tempter_status tempter_solve_batch(tempter_solver *solver, const tempter_maze *mazes, size_t count,
                                   tempter_result *results);

/* Every number of moves that some walk has, in rising order, for tempter_free(). Ignores `steps`.
 * Where there is none, and on failure, `*lengths` is NULL and `*count` 0. */
tempter_status tempter_lengths(tempter_solver *solver, const tempter_maze *maze, uint32_t **lengths,
                               size_t *count);

#ifdef __cplusplus
}
#endif

#endif
