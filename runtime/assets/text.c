#include "runtime/assets/text.h"

#include <math.h>

#include "runtime/assets/formats.h"
#include "runtime/base/array.h"

enum { LONGEST_QUOTE = 40, LARGEST_EXPONENT = 1000000000 };

MoteStatus mote_text_open(MoteText *text, MoteFile *file, const char *wanted) {
    *text = (MoteText){file->bytes, file->bytes + file->count, file};
    file->line = 0;
    const char *format = mote_format_name(file->bytes, file->count);
    if (!format && memchr(file->bytes, 0, file->count)) format = "binary data, or UTF-16 with no byte-order mark";
    if (format) return MOTE_FAIL(MOTE_BAD_ARGUMENT, "this is %s, but %s", format, wanted);
    file->line = 1;
    return MOTE_OK;
}

static bool is_line_end(char c) { return c == '\n' || c == '\r'; }
static bool is_blank(char c) { return c == ' ' || c == '\t'; }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool mote_text_next_line(MoteText *text) {
    while (text->at < text->end && !is_line_end(*text->at)) text->at++;
    if (text->end - text->at >= 2 && text->at[0] == '\r' && text->at[1] == '\n') text->at++;
    if (text->at < text->end) text->at++;
    if (text->at == text->end) return false;
    text->file->line++;
    return true;
}

static bool at_continuation(const MoteText *text) {
    if (*text->at != '\\') return false;
    const char *after = text->at + 1;
    while (after < text->end && is_blank(*after)) after++;
    return after == text->end || is_line_end(*after);
}

bool mote_text_word(MoteText *text, char separator, MoteWord *word) {
    while (text->at < text->end) {
        if (is_blank(*text->at) || *text->at == separator) {
            text->at++;
        } else if (!at_continuation(text) || !mote_text_next_line(text)) {
            break;
        }
    }
    word->start = text->at;
    for (; text->at < text->end; text->at++) {
        char c = *text->at;
        if (is_blank(c) || is_line_end(c) || c == separator || c == '#' || at_continuation(text)) break;
    }
    word->end = text->at;
    return word->start < word->end;
}

MoteStatus mote_word_refuse(MoteWord word, const char *diagnostic) {
    char shown[LONGEST_QUOTE + 1] = {0};
    for (int i = 0; i < LONGEST_QUOTE && i < word.end - word.start; i++) {
        shown[i] = (char)(word.start[i] >= ' ' && word.start[i] <= '~' ? word.start[i] : '?');
    }
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "\"%s%s\" %s", shown, word.end - word.start > LONGEST_QUOTE ? "..." : "",
                     diagnostic);
}

static int take_sign(MoteWord *word) {
    if (word->start == word->end || (*word->start != '-' && *word->start != '+')) return 1;
    return *word->start++ == '-' ? -1 : 1;
}

/* Digits past those that a double can use only move the exponent. */
static bool take_mantissa(MoteWord *word, uint64_t *digits, int64_t *exponent) {
    bool any = false;
    bool after_point = false;
    for (; word->start < word->end; word->start++) {
        if (*word->start == '.' && !after_point) {
            after_point = true;
            continue;
        }
        if (!is_digit(*word->start)) break;
        bool fits = *digits < UINT64_MAX / 100;
        if (fits) *digits = *digits * 10 + (uint64_t)(*word->start - '0');
        *exponent += !fits - after_point;
        any = true;
    }
    return any;
}

static bool take_exponent(MoteWord *word, int64_t *exponent) {
    if (word->start == word->end || (*word->start != 'e' && *word->start != 'E')) return true;
    word->start++;
    int sign = take_sign(word);
    int64_t power = 0;
    const char *first = word->start;
    for (; word->start < word->end && is_digit(*word->start); word->start++) {
        power = MOTE_MIN(power * 10 + (*word->start - '0'), (int64_t)LARGEST_EXPONENT);
    }
    *exponent += sign * power;
    return word->start > first;
}

static double scaled(uint64_t digits, int64_t exponent) {
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
    if (exponent <= 0 && -exponent < (int64_t)MOTE_COUNT(powers)) return (double)digits / powers[-exponent];
    return digits ? (double)digits * pow(10, (double)exponent) : 0;
}

MoteStatus mote_word_number(MoteWord word, double largest, float *number) {
    MoteWord rest = word;
    uint64_t digits = 0;
    int64_t exponent = 0;
    int sign = take_sign(&rest);
    if (!take_mantissa(&rest, &digits, &exponent) || !take_exponent(&rest, &exponent) || rest.start < rest.end) {
        return mote_word_refuse(word, "is not a number such as -1.5 or 2e-3");
    }
    double magnitude = scaled(digits, exponent);
    if (magnitude > largest) return mote_word_refuse(word, "is too large a number");
    *number = (float)(sign * magnitude);
    return MOTE_OK;
}
