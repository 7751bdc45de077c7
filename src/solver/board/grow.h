/* Finds walks without search: takes a shortest one and lengthens it. Never proves a NO. */
#ifndef SOLVER_BOARD_GROW_H
#define SOLVER_BOARD_GROW_H

#include "solver/board/bitboard.h"

struct path {
    struct edges edges;
    bitboard spare; /* open cells that it does not use */
    uint32_t length;
};

/* Its length is 0 where the door is out of reach. */
static inline struct path shortest_path(bitboard open, bitboard start, bitboard door) {
    bitboard within[BOARD_CELLS]; /* by distance from the door */
    struct path path = {.spare = open & ~start};
    for (bitboard reached = door; !(reached & start);) {
        bitboard before = within[path.length++] = reached;
        reached |= neighbours(reached) & open;
        if (reached == before)
            return (struct path){0};
    }
    bitboard cell = start;
    for (uint32_t distance = path.length; distance-- > 0;) {
        bitboard next = first_of(neighbours(cell) & within[distance]);
        path.edges = edges_toggled(path.edges, edge_between(cell, next));
        path.spare ^= next;
        cell = next;
    }
    return path;
}

/* A square is four cells, named by the upper left one. Flipping toggles its four sides. */
static inline struct edges flipped(struct edges edges, bitboard square) {
    return edges_toggled(edges, (struct edges){square | down(square), square | square << 1});
}

/* Replaces an edge that has two spare cells beside it by a detour through them, while it can. */
static inline void add_detours(struct path *path, uint32_t steps) {
    for (; path->length < steps; path->length += 2) {
        struct edges used = path->edges;
        struct edges spare = edges_within(path->spare);
        bitboard square = first_of(
            (used.across & up(spare.across)) | (up(used.across) & spare.across) |
            (used.downward & left(spare.downward)) | (left(used.downward) & spare.downward));
        if (!square)
            return;
        path->edges = flipped(used, square);
        path->spare &= ~(square * 0x303);
    }
}

/* Writes the path's moves from `start`. */
static inline void spell_path(const struct path *path, bitboard start, char *walk) {
    bitboard behind = 0;
    for (uint32_t i = 0; i < path->length; i++) {
        bitboard next = along(path->edges, start) & ~behind;
        walk[i] = move_letter(move_between(start, next));
        behind = start;
        start = next;
    }
}

#endif
