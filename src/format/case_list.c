#include "format/case_list.h"

#include "base/buffer.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct maze *case_list_room(struct case_list *list, size_t extra) {
    struct maze *mazes =
        list->failed ? NULL
                     : array_grow(list->mazes, &list->capacity, list->count + extra, sizeof *mazes);
    if (!mazes) {
        list->failed = true;
        return NULL;
    }
    list->mazes = mazes;
    return mazes + list->count;
}

void case_list_add(struct case_list *list, struct maze *maze) {
    struct maze *room = case_list_room(list, 1);
    if (room) {
        *room = maze ? *maze : (struct maze){0};
        list->owns_cells |= maze_owns_cells(room);
        list->count++;
    } else if (maze) {
        maze_free(maze);
    }
    if (maze)
        *maze = (struct maze){0};
}

static bool make_room_for_notes(struct case_list *list, size_t extra) {
    struct note *notes = list->failed ? NULL
                                      : array_grow(list->notes, &list->note_capacity,
                                                   list->note_count + extra, sizeof *notes);
    if (notes)
        list->notes = notes;
    list->failed = !notes;
    return notes;
}

void case_list_note(struct case_list *list, const char *file, struct place place, uint64_t number,
                    const char *format, va_list arguments) {
    if (!make_room_for_notes(list, 1))
        return;
    char message[512];
    (void)vsnprintf(message, sizeof message, format, arguments);
    struct buffer text = {0};
    buffer_printf(&text, "%s:%" PRIu64 ":%" PRIu64 ": ", file, place.line, place.column);
    if (number)
        buffer_printf(&text, "case %" PRIu64 ": %s", number, message);
    else
        buffer_printf(&text, "warning: %s", message);
    struct note note = {list->count, number > 0, buffer_take_text(&text)};
    if (note.text)
        list->notes[list->note_count++] = note;
    else
        list->failed = true;
}

void case_list_replace_first(struct case_list *list, struct case_list *front) {
    assert(list->note_count == 0);
    list->failed |= front->failed;
    if (!case_list_room(list, front->count) ||
        (front->note_count && !make_room_for_notes(list, front->note_count))) {
        case_list_truncate(list, 0, 0);
        case_list_truncate(front, 0, 0);
        return;
    }
    if (front->count != 1)
        memmove(list->mazes + front->count, list->mazes + 1,
                (list->count - 1) * sizeof *list->mazes);
    for (size_t i = 0; i < front->count; i++)
        list->mazes[i] = front->mazes[i];
    for (size_t i = 0; i < front->note_count; i++)
        list->notes[list->note_count++] = front->notes[i];
    list->count = list->count - 1 + front->count;
    list->owns_cells |= front->owns_cells;
    front->count = front->note_count = 0;
    front->owns_cells = false;
}

void case_list_truncate(struct case_list *list, size_t count, size_t note_count) {
    for (size_t i = count; list->owns_cells && i < list->count; i++)
        maze_free(&list->mazes[i]);
    if (count < list->count)
        list->count = count;
    list->owns_cells &= count > 0;
    while (list->note_count > note_count)
        free(list->notes[--list->note_count].text);
}

void case_list_free(struct case_list *list) {
    case_list_truncate(list, 0, 0);
    free(list->mazes);
    free(list->notes);
    *list = (struct case_list){0};
}
