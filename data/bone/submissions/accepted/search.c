/* Depth-first search, pruned by parity, distance and the number of open cells. */
#include <stdio.h>
#include <stdlib.h>

static char grid[8][8]; /* with a border of zeroes */
static int door_row, door_col;

static int escapes(int row, int col, int left) {
    char cell = grid[row][col];
    int spare = left - abs(row - door_row) - abs(col - door_col);
    if (!cell || cell == 'X' || spare < 0 || spare % 2)
        return 0;
    if (cell == 'D')
        return left == 0;
    grid[row][col] = 'X';
    int found = escapes(row - 1, col, left - 1) || escapes(row + 1, col, left - 1) ||
                escapes(row, col - 1, left - 1) || escapes(row, col + 1, left - 1);
    grid[row][col] = cell;
    return found;
}

int main(void) {
    for (int rows, cols, steps; scanf("%d %d %d", &rows, &cols, &steps) == 3 && rows;) {
        int start_row = 0, start_col = 0, open = 0;
        for (int at = 0; at < 64; at++) {
            int row = at / 8, col = at % 8;
            char cell = 0;
            if (row >= 1 && row <= rows && col >= 1 && col <= cols && scanf(" %c", &cell) != 1)
                return 1;
            grid[row][col] = cell;
            open += cell && cell != 'X';
            if (cell == 'S')
                start_row = row, start_col = col;
            if (cell == 'D')
                door_row = row, door_col = col;
        }
        puts(steps < open && escapes(start_row, start_col, steps) ? "YES" : "NO");
    }
    return 0;
}
