/* Bytes for a snapshot. One function names an object's fields in order, and so both writes and reads them.
 * What is read is checked against a bound. The first failure is kept, and all that is read after it is zero. */
#pragma once

#include <stdbool.h>

#include "runtime/base/bytes.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "snapshots are little-endian");

/* Bounds on a time in seconds, which is 30,000 years, and on a count. */
#define MOTE_LATEST_TIME 1e12
#define MOTE_GREATEST_COUNT 1e30

typedef struct MoteSerializer {
    MoteBytes *written; /* null while reading */
    const char *next, *end;
    MoteStatus status;
} MoteSerializer;

static inline MoteSerializer mote_serializer_for_reading(const char *bytes, size_t count) {
    return (MoteSerializer){.next = bytes, .end = bytes + count};
}

/* Fails it unless `sound`, and gives whether it still is. */
bool mote_serializer_expect(MoteSerializer *serializer, bool sound, const char *what);

/* While reading: passes over bytes, and gives them, or null if there are too few. */
const char *mote_serializer_skip(MoteSerializer *serializer, size_t count);

void mote_serialize_bytes(MoteSerializer *serializer, void *bytes, size_t count);
void mote_serialize_flag(MoteSerializer *serializer, bool *flag);
void mote_serialize_word(MoteSerializer *serializer, uint32_t *word, uint32_t most);

/* The length of a list whose items each take at least `item_bytes`. */
void mote_serialize_length(MoteSerializer *serializer, uint32_t *length, size_t item_bytes);

/* Each is a number whose magnitude is at most `most`. */
void mote_serialize_doubles(MoteSerializer *serializer, double *numbers, int count, double most);
void mote_serialize_floats(MoteSerializer *serializer, float *numbers, int count, float most);

/* A place in whole metres. */
void mote_serialize_origin(MoteSerializer *serializer, int origin[3]);

/* While reading, bytes that are left over are a failure. */
MoteStatus mote_serializer_finish(MoteSerializer *serializer);

/* Gives a list its length. `items` are then to be archived one by one. */
#define MOTE_SERIALIZE_LIST(serializer, list, item_bytes) \
    do { \
        uint32_t length = (list).count; \
        mote_serialize_length(serializer, &length, item_bytes); \
        if ((serializer)->status == MOTE_OK) (serializer)->status = MOTE_RESERVE(list, length); \
        if ((serializer)->status == MOTE_OK) (list).count = length; \
    } while (0)
