#include "dataset/grade/truth.h"

#include "solver/board/quartet.h"
#include "solver/screen.h"

struct floods {
    bitboard open[TRUTH_BATCH], reached[TRUTH_BATCH], door[TRUTH_BATCH];
    uint64_t distance[TRUTH_BATCH]; /* to the door, if that is reached */
};

/* All in step, in loops of fixed length that compilers vectorise: one at a time they would spend
 * their time on mispredicted loop ends. */
static void flood_all(struct floods *floods) {
    for (bitboard news = 1; news;) {
        news = 0;
        for (size_t i = 0; i < TRUTH_BATCH; i++) {
            bitboard before = floods->reached[i];
            floods->distance[i] += -(floods->door[i] & ~before) >> 63;
            floods->reached[i] = before | (NEIGHBOURS(before) & floods->open[i]);
            news |= floods->reached[i] ^ before;
        }
    }
}

bool truths_of(const struct maze *mazes, const struct verdict *verdicts, size_t count,
               uint8_t truths[TRUTH_BATCH]) {
    struct floods floods = {0};
    for (size_t i = 0; i < count; i++) {
        if (maze_is_board(&mazes[i])) {
            floods.open[i] = mazes[i].board;
            floods.reached[i] = cell_at(mazes[i].start);
            floods.door[i] = cell_at(mazes[i].door);
        }
    }
    flood_all(&floods);
    for (size_t i = 0; i < count; i++) {
        enum reason reason = (enum reason)verdicts[i].reason;
        uint32_t shortest = floods.reached[i] & floods.door[i] ? (uint32_t)floods.distance[i] : 0;
        if (maze_is_board(&mazes[i]))
            reason = reason_without_search(mazes[i].steps, shortest, count_of(floods.reached[i]));
        else if (verdicts[i].answer == ANSWER_NO && reason == REASON_NONE)
            reason = screen_maze(&mazes[i]);
        if (reason == REASON_OUT_OF_MEMORY)
            return false;
        truths[i] = verdicts[i].answer == ANSWER_YES  ? TRUTH_YES
                    : verdicts[i].answer != ANSWER_NO ? TRUTH_UNKNOWN
                    : reason == REASON_NONE           ? REASON_EXHAUSTED
                                                      : (uint8_t)reason;
    }
    return true;
}
