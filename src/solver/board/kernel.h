/* The solver for mazes up to 8x8. The other headers of this folder are its parts, which
 * kernel_portable.c and kernel_avx2.c each compile for their own instructions. */
#ifndef SOLVER_BOARD_KERNEL_H
#define SOLVER_BOARD_KERNEL_H

#include "solver/solver.h"
#include "solver/walker.h"

struct board_kernel {
    void (*sweep)(const struct solver *solver, struct sweep *sweep);
    struct walker walker;
};

extern const struct board_kernel BOARD_KERNEL_PORTABLE;
extern const struct board_kernel BOARD_KERNEL_AVX2; /* on x86-64 only */

#endif
