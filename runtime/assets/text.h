/* Reads the words and numbers of a text file, whatever its line ends and whatever the locale. */
#pragma once

#include <stdbool.h>

#include "runtime/assets/readers.h"

/* It keeps its file's `line` up to date. */
typedef struct MoteText {
    const char *at, *end;
    MoteFile *file;
} MoteText;

typedef struct MoteWord {
    const char *start, *end;
} MoteWord;

/* Starts at the first line. The file must have been decoded: see runtime/os/encoding.h. `wanted` ends the
 * refusal of a file in another format, as "a mesh must be an .obj" does. */
MoteStatus mote_text_open(MoteText *text, MoteFile *file, const char *wanted);

/* The line's next word, which ends at a space or at `separator`. False at the line's end, or at a # comment. A line
 * that ends in a backslash goes on. */
bool mote_text_word(MoteText *text, char separator, MoteWord *word);

/* Skips what is left of this line. False if it was the last. */
bool mote_text_next_line(MoteText *text);

/* Fails unless the whole word is a decimal number of at most this magnitude. */
MoteStatus mote_word_number(MoteWord word, double largest, float *number);

/* Fails with the word, in quotes, and then the complaint. */
MoteStatus mote_word_refuse(MoteWord word, const char *diagnostic);
