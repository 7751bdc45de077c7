/* The baseline: the usual accepted solution, one thread, stdio, recursive DFS
 * pruned by Manhattan distance, parity and a count of open cells. Sides up to 64. */
// NOLINTBEGIN(cert-err34-c,misc-no-recursion): it must stay what contestants write
#include <stdio.h>
#include <stdlib.h>

static char grid[64][66];
static int rows, cols, door_row, door_col;

static int walk(int r, int c, int steps) {
    static const int dr[] = {0, 1, -1, 0}, dc[] = {1, 0, 0, -1};
    int slack = steps - abs(r - door_row) - abs(c - door_col), found = 0;
    if (slack < 0 || slack % 2)
        return 0;
    if (r == door_row && c == door_col)
        return steps == 0;
    grid[r][c] = 'X';
    for (int i = 0; i < 4 && !found; i++) {
        int nr = r + dr[i], nc = c + dc[i];
        if (nr >= 0 && nc >= 0 && nr < rows && nc < cols && grid[nr][nc] != 'X')
            found = walk(nr, nc, steps - 1);
    }
    grid[r][c] = '.';
    return found;
}

int main(void) {
    for (int steps; scanf("%d %d %d", &rows, &cols, &steps) == 3 && rows > 0 && rows <= 64;) {
        int start_row = 0, start_col = 0, open = 0;
        for (int r = 0; r < rows; r++) {
            if (scanf("%65s", grid[r]) != 1)
                return 2;
            for (int c = 0; c < cols; c++) {
                if (grid[r][c] == 'S')
                    start_row = r, start_col = c;
                if (grid[r][c] == 'D')
                    door_row = r, door_col = c;
                open += grid[r][c] != 'X';
            }
        }
        puts(steps < open && walk(start_row, start_col, steps) ? "YES" : "NO");
    }
}
// NOLINTEND(cert-err34-c,misc-no-recursion)
