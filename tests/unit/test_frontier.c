#include "maze/replay.h"
#include "solver/frontier/frontier.h"
#include "support/mazes.h"
#include "support/reference.h"
#include "support/testing.h"

static const struct frontier_allowance PLENTY = {UINT64_MAX, 1 << 30};

static struct limits limits;
static struct effort effort = {.limits = &limits};
static struct meter meter = {.effort = &effort};

#define EXPECT(maze, truth)                                                                        \
    do {                                                                                           \
        if (!(truth)) {                                                                            \
            mazes_print(maze);                                                                     \
            fail_msg("%s", #truth);                                                                \
        }                                                                                          \
    } while (0)

static uint64_t small_count(const struct maze *maze, bool any_length) {
    struct walk_count count;
    assert_int_equal(frontier_count(maze, any_length, PLENTY, &meter, &count), OUTCOME_FOUND);
    for (size_t i = 1; i < count.size; i++)
        assert_int_equal(count.limbs[i], 0);
    uint64_t value = count.size ? count.limbs[0] : 0;
    free(count.limbs);
    return value;
}

static void expect_walk(const struct maze *maze, bool exists) {
    char *walk = malloc(maze->steps + 1);
    enum outcome outcome = frontier_solve(maze, PLENTY, &meter, walk);
    EXPECT(maze, outcome == (exists ? OUTCOME_FOUND : OUTCOME_IMPOSSIBLE));
    EXPECT(maze, !exists || maze_replay(maze, walk, maze->steps).fault == REPLAY_VALID);
    free(walk);
}

static void expect_longest(const struct maze *maze, uint32_t truth) {
    const uint32_t floors[] = {0, truth / 2, truth, truth + 1, truth + 2, UINT32_MAX};
    for (size_t i = 0; i < sizeof floors / sizeof *floors; i++) {
        uint32_t longest = 0;
        enum outcome outcome = frontier_longest(maze, floors[i], PLENTY, &meter, &longest);
        bool exists = truth && floors[i] <= truth;
        EXPECT(maze, outcome == (exists ? OUTCOME_FOUND : OUTCOME_IMPOSSIBLE));
        EXPECT(maze, !exists || longest == truth);
    }
}

static void expect_as_reference(struct maze *maze, const struct reference *reference) {
    struct length_set lengths;
    assert_int_equal(frontier_lengths(maze, PLENTY, &meter, &lengths), OUTCOME_FOUND);
    uint64_t total = 0;
    uint32_t longest = 0;
    for (maze->steps = 0; maze->steps <= reference->connected + 1; maze->steps++) {
        uint64_t walks = reference->walks[maze->steps];
        total += walks;
        longest = walks ? maze->steps : longest;
        EXPECT(maze, length_set_has(&lengths, maze->steps) == (walks > 0));
        EXPECT(maze, small_count(maze, false) == walks);
        expect_walk(maze, walks > 0);
    }
    EXPECT(maze, small_count(maze, true) == total);
    expect_longest(maze, longest);
    length_set_free(&lengths);
}

TEST(random_mazes_agree_with_the_reference) {
    struct random random = {1};
    for (int round = 0; round < ROUNDS(600); round++) {
        uint32_t rows = 1 + random_below(&random, 9), cols = 2 + random_below(&random, 9);
        struct maze maze =
            mazes_random(&random, rows, cols, rows * cols > 30 ? rows * cols / 6 + 20 : 10);
        struct reference reference;
        reference_search(&maze, &reference);
        expect_as_reference(&maze, &reference);
        maze_free(&maze);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_mazes_agree_with_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
