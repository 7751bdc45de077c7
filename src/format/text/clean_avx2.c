/* Rows are moved to eight bytes apart, so that a comparison's mask is a board already. That does
 * without PEXT and PDEP, which some CPUs with BMI2 run slowly. */
#include "format/text/clean_loop.h"

#include <immintrin.h>

/* Rows 0 to 3 and 4 to 7. */
struct spread {
    __m256i upper, lower;
};

static inline uint64_t matches(struct spread rows, char letter) {
    __m256i wanted = _mm256_set1_epi8(letter);
    uint64_t upper = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(rows.upper, wanted));
    uint64_t lower = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(rows.lower, wanted));
    return upper | lower << 32;
}

/* Where two rows fit in 16 bytes, one load and one shuffle place both. */
static inline __m256i four_narrow_rows(const char *text, size_t pitch) {
#define PAIR(p) 0, 1, 2, 3, 4, 5, 6, 7, p, p + 1, p + 2, p + 3, p + 4, p + 5, p + 6, p + 7
    static const uint8_t SHUFFLES[BOARD_SIDE + 1][16] = {{PAIR(0)}, {PAIR(1)}, {PAIR(2)},
                                                         {PAIR(3)}, {PAIR(4)}, {PAIR(5)},
                                                         {PAIR(6)}, {PAIR(7)}, {PAIR(8)}};
#undef PAIR
    __m256i pairs = _mm256_loadu2_m128i((const void *)(text + 2 * pitch), (const void *)text);
    __m128i shuffle = _mm_loadu_si128((const void *)SHUFFLES[pitch]);
    return _mm256_shuffle_epi8(pairs, _mm256_broadcastsi128_si256(shuffle));
}

static inline __m256i four_wide_rows(const char *text, size_t pitch) {
    __m256i even = _mm256_loadu2_m128i((const void *)(text + 2 * pitch), (const void *)text);
    __m256i odd =
        _mm256_loadu2_m128i((const void *)(text + 3 * pitch), (const void *)(text + pitch));
    return _mm256_unpacklo_epi64(even, odd);
}

static inline struct letters letters_in(struct spread rows, bool lines_end_right) {
    return (struct letters){matches(rows, '.'), matches(rows, 'X'), matches(rows, 'S'),
                            matches(rows, 'D'), lines_end_right};
}

static inline __attribute__((always_inline)) struct letters
scan_grid(const char *text, uint32_t rows, uint32_t cols, bool crlf) {
    size_t pitch = cols + 1 + crlf;
    if (__builtin_expect(pitch > BOARD_SIDE, 0)) {
        struct spread wide = {four_wide_rows(text, pitch), four_wide_rows(text + 4 * pitch, pitch)};
        return letters_in(wide, all_lines_end(text, rows, cols, crlf));
    }
    struct spread narrow = {four_narrow_rows(text, pitch),
                            four_narrow_rows(text + 4 * pitch, pitch)};
    uint64_t ends =
        crlf ? matches(narrow, '\r') & matches(narrow, '\n') >> 1 : matches(narrow, '\n');
    return letters_in(narrow, !(first_column_of(rows) << cols & ~ends));
}

struct span clean_scan_avx2(const char *bytes, size_t start, size_t size, struct case_list *cases) {
    return scan_clean(bytes, start, size, cases, scan_grid);
}
