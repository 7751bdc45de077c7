/* Seeded benchmark inputs in the contest format: mazegen PROFILE COUNT SEED
 *   contest  sides 2..6, up to 30% walls, T uniform in 1..49: most cases need no search
 *   search   6x6, up to 20% walls, T passes the parity, distance and cell-count tests
 *   board    the same at 8x8
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t state;

static int below(int bound) { /* splitmix64 */
    uint64_t z = state += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return (int)((z ^ z >> 31) % (uint64_t)bound);
}

static int print_case(int rows, int cols, int most_walls, int plausible) {
    char grid[64];
    int cells = rows * cols, open = 0, walls = below(most_walls + 1);
    int start = below(cells), door = (start + 1 + below(cells - 1)) % cells;
    for (int i = 0; i < cells; i++) {
        grid[i] = (char)(i == start ? 'S' : i == door ? 'D' : below(100) < walls ? 'X' : '.');
        open += grid[i] != 'X';
    }
    int apart = abs(start / cols - door / cols) + abs(start % cols - door % cols);
    if (plausible && apart >= open)
        return 0;
    printf("%d %d %d\n", rows, cols,
           plausible ? apart + 2 * below((open - 1 - apart) / 2 + 1) : 1 + below(49));
    for (int r = 0; r < rows; r++)
        printf("%.*s\n", cols, grid + r * cols);
    return 1;
}

int main(int argc, char **argv) {
    int side = argc != 4                     ? -1
               : !strcmp(argv[1], "contest") ? 0
               : !strcmp(argv[1], "search")  ? 6
               : !strcmp(argv[1], "board")   ? 8
                                             : -1;
    if (side < 0)
        return fputs("usage: mazegen contest|search|board COUNT SEED\n", stderr), 2;
    state = strtoull(argv[3], NULL, 10);
    for (long left = strtol(argv[2], NULL, 10); left > 0;) {
        int rows = side ? side : 2 + below(5), cols = side ? side : 2 + below(5);
        left -= print_case(rows, cols, side ? 20 : 30, side != 0);
    }
    puts("0 0 0");
}
