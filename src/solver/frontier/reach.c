#include "solver/frontier/reach.h"

#include <string.h>

static bool measure(const struct grid *grid, uint32_t from, uint32_t *distances, uint32_t *queue,
                    struct purse *purse) {
    memset(distances, 0xFF, grid->size * sizeof *distances);
    distances[queue[0] = from] = 0;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        for (unsigned move = 0; move < MOVE_COUNT; move++) {
            uint32_t next = queue[head] + grid->step[move];
            if (grid->open[next] && distances[next] == UINT32_MAX)
                distances[queue[tail++] = next] = distances[queue[head]] + 1;
        }
        if (!purse_spend(purse, 1))
            return false;
    }
    return true;
}

uint32_t *reach_confine(struct grid *grid, uint32_t steps, struct purse *purse) {
    uint32_t *from_start = purse_take(purse, grid->size, sizeof *from_start);
    uint32_t *from_door = from_start ? purse_take(purse, grid->size, 2 * sizeof *from_door) : NULL;
    if (!from_door || !measure(grid, grid->start, from_start, from_door + grid->size, purse) ||
        !measure(grid, grid->door, from_door, from_door + grid->size, purse))
        return NULL;
    for (uint32_t cell = 0; cell < grid->size; cell++)
        grid->open[cell] = (uint64_t)from_start[cell] + from_door[cell] <= steps;
    purse_free(purse, from_door);
    return from_start;
}
