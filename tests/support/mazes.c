#include "support/mazes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct maze all_walls(uint32_t rows, uint32_t cols) {
    struct maze maze;
    if (!maze_init(&maze, rows, cols))
        abort();
    return maze;
}

struct maze mazes_parse(const char *picture, uint32_t steps) {
    uint32_t cols = (uint32_t)strcspn(picture, "/");
    struct maze maze = all_walls((uint32_t)(strlen(picture) + 1) / (cols + 1), cols);
    for (uint32_t i = 0; picture[i]; i++) {
        uint32_t cell = maze_cell(&maze, i / (cols + 1), i % (cols + 1));
        if (strchr("SD.", picture[i]))
            maze_open_cell(&maze, cell);
        if (picture[i] == 'S')
            maze.start = cell;
        if (picture[i] == 'D')
            maze.door = cell;
    }
    maze.steps = steps;
    return maze;
}

struct maze mazes_random(struct random *random, uint32_t rows, uint32_t cols,
                         uint32_t wall_percent) {
    struct maze maze = all_walls(rows, cols);
    uint32_t cells = rows * cols;
    uint32_t start = random_below(random, cells);
    uint32_t door = (start + 1 + random_below(random, cells - 1)) % cells;
    for (uint32_t i = 0; i < cells; i++)
        if (random_below(random, 100) >= wall_percent || i == start || i == door)
            maze_open_cell(&maze, maze_cell(&maze, i / cols, i % cols));
    maze.start = maze_cell(&maze, start / cols, start % cols);
    maze.door = maze_cell(&maze, door / cols, door % cols);
    return maze;
}

void mazes_write(struct buffer *out, const struct maze *maze, const char *line_end) {
    buffer_printf(out, "%u %u %u%s", maze->rows, maze->cols, maze->steps, line_end);
    for (uint32_t row = 0; row < maze->rows; row++) {
        for (uint32_t col = 0; col < maze->cols; col++)
            buffer_append_char(out, maze_letter(maze, maze_cell(maze, row, col)));
        buffer_append_text(out, line_end);
    }
}

void mazes_print(const struct maze *maze) {
    struct buffer text = {0};
    mazes_write(&text, maze, "\n");
    (void)fwrite(text.data, 1, text.size, stderr);
    buffer_free(&text);
}
