/* An .fga is numbers between commas: the resolution, the least corner, the greatest, and a vector for each cell. */
#include "runtime/assets/text.h"

static bool next_word(MoteText *text, MoteWord *word) {
    while (!mote_text_word(text, ',', word)) {
        if (!mote_text_next_line(text)) return false;
    }
    return true;
}

static MoteStatus read_header_part(MoteText *text, float triple[3]) {
    for (int i = 0; i < 3; i++) {
        MoteWord word;
        if (!next_word(text, &word)) {
            return MOTE_FAIL(MOTE_BAD_ARGUMENT, "the file ends before the nine numbers of its resolution and bounds");
        }
        MOTE_TRY(mote_word_number(word, MOTE_LARGEST_CELL, &triple[i]));
    }
    return MOTE_OK;
}

static MoteStatus refuse_count(const double size[3], const char *comparison) {
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "the file has %s numbers than the %.0f that %gx%gx%g vectors need", comparison,
                     3 * size[0] * size[1] * size[2], size[0], size[1], size[2]);
}

MoteStatus mote_read_vectors(MoteFile *file, MoteResource *grid) {
    MoteText text;
    float sides[3] = {0};
    MOTE_TRY(mote_text_open(&text, file, "a field of vectors must be an .fga"));
    MOTE_TRY(read_header_part(&text, sides));
    const double size[3] = {sides[0], sides[1], sides[2]};
    MOTE_TRY(mote_grid_check(size, 3));
    MOTE_TRY(read_header_part(&text, grid->low));
    MOTE_TRY(read_header_part(&text, grid->high));
    /* A number takes a digit and a comma at least, so a false header costs no memory. */
    if ((double)(text.end - text.at) < 6 * size[0] * size[1] * size[2]) return refuse_count(size, "fewer");

    MOTE_TRY(mote_grid_create(grid, size, 3));
    MoteWord word;
    for (size_t i = 0; i < 3 * mote_grid_cells(grid); i++) {
        if (!next_word(&text, &word)) return refuse_count(size, "fewer");
        MOTE_TRY(mote_word_number(word, MOTE_LARGEST_CELL, mote_grid_cell(grid, i / 3) + i % 3));
    }
    return next_word(&text, &word) ? refuse_count(size, "more") : MOTE_OK;
}
