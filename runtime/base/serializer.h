/* Bytes for a snapshot. One function names an object's fields in order, and so both writes and reads them.
 * What is read is checked against a bound. The first failure is kept, and all that is read after it is zero. */
#pragma once

#include <stdbool.h>

#include "runtime/base/bytes.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "snapshots are little-endian");

/* Bounds on a time in seconds, which is 30,000 years, and on a count. */
#define MOTE_LATEST_TIME 1e12
#define MOTE_GREATEST_COUNT 1e30

typedef struct MoteArchive {
    MoteBytes *written; /* null while reading */
    const char *next, *end;
    MoteStatus status;
} MoteArchive;

static inline MoteArchive mote_archive_reader(const char *bytes, size_t count) {
    return (MoteArchive){.next = bytes, .end = bytes + count};
}

/* Fails it unless `sound`, and gives whether it still is. */
bool mote_archive_expect(MoteArchive *archive, bool sound, const char *what);

/* While reading: passes over bytes, and gives them, or null if there are too few. */
const char *mote_archive_skip(MoteArchive *archive, size_t count);

void mote_archive_bytes(MoteArchive *archive, void *bytes, size_t count);
void mote_archive_flag(MoteArchive *archive, bool *flag);
void mote_archive_word(MoteArchive *archive, uint32_t *word, uint32_t most);

/* The length of a list whose items each take at least `item_bytes`. */
void mote_archive_length(MoteArchive *archive, uint32_t *length, size_t item_bytes);

/* Each is a number whose magnitude is at most `most`. */
void mote_archive_doubles(MoteArchive *archive, double *numbers, int count, double most);
void mote_archive_floats(MoteArchive *archive, float *numbers, int count, float most);

/* A place in whole metres. */
void mote_archive_origin(MoteArchive *archive, int origin[3]);

/* While reading, bytes that are left over are a failure. */
MoteStatus mote_archive_finish(MoteArchive *archive);

/* Gives a list its length. `items` are then to be archived one by one. */
#define MOTE_ARCHIVE_LIST(archive, list, item_bytes) \
    do { \
        uint32_t length = (list).count; \
        mote_archive_length(archive, &length, item_bytes); \
        if ((archive)->status == MOTE_OK) (archive)->status = MOTE_RESERVE(list, length); \
        if ((archive)->status == MOTE_OK) (list).count = length; \
    } while (0)
