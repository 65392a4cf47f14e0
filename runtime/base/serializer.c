#include "runtime/base/serializer.h"

#include <math.h>

enum { FARTHEST = 1000000001 };

bool mote_serializer_expect(MoteSerializer *serializer, bool sound, const char *what) {
    if (!sound && serializer->status == MOTE_OK) serializer->status = MOTE_FAIL(MOTE_BAD_ARGUMENT, "%s", what);
    return serializer->status == MOTE_OK;
}

const char *mote_serializer_skip(MoteSerializer *serializer, size_t count) {
    if (!mote_serializer_expect(serializer, count <= (size_t)(serializer->end - serializer->next),
                                "a part ends too soon"))
        return NULL;
    serializer->next += count;
    return serializer->next - count;
}

void mote_serialize_bytes(MoteSerializer *serializer, void *bytes, size_t count) {
    if (serializer->written) {
        if (serializer->status == MOTE_OK) serializer->status = mote_bytes_append(serializer->written, bytes, count);
        return;
    }
    const char *found = mote_serializer_skip(serializer, count);
    if (found) {
        memcpy(bytes, found, count);
    } else {
        memset(bytes, 0, count);
    }
}

/* Gives whether a value that was read must be zeroed. */
static bool refuses(MoteSerializer *serializer, bool in_range) {
    return !mote_serializer_expect(serializer, in_range, "a number is out of range") && !serializer->written;
}

void mote_serialize_flag(MoteSerializer *serializer, bool *flag) {
    uint8_t byte = serializer->written && *flag;
    mote_serialize_bytes(serializer, &byte, 1);
    *flag = !refuses(serializer, byte <= 1) && byte;
}

void mote_serialize_word(MoteSerializer *serializer, uint32_t *word, uint32_t most) {
    mote_serialize_bytes(serializer, word, sizeof *word);
    if (refuses(serializer, *word <= most)) *word = 0;
}

void mote_serialize_length(MoteSerializer *serializer, uint32_t *length, size_t item_bytes) {
    size_t most = serializer->written ? UINT32_MAX : (size_t)(serializer->end - serializer->next) / item_bytes;
    mote_serialize_word(serializer, length, (uint32_t)MOTE_MIN(most, UINT32_MAX));
}

void mote_serialize_doubles(MoteSerializer *serializer, double *numbers, int count, double most) {
    mote_serialize_bytes(serializer, numbers, (size_t)count * sizeof *numbers);
    for (int i = 0; i < count; i++) {
        if (refuses(serializer, fabs(numbers[i]) <= most)) numbers[i] = 0;
    }
}

void mote_serialize_floats(MoteSerializer *serializer, float *numbers, int count, float most) {
    mote_serialize_bytes(serializer, numbers, (size_t)count * sizeof *numbers);
    for (int i = 0; i < count; i++) {
        if (refuses(serializer, fabsf(numbers[i]) <= most)) numbers[i] = 0;
    }
}

void mote_serialize_origin(MoteSerializer *serializer, int origin[3]) {
    mote_serialize_bytes(serializer, origin, 3 * sizeof *origin);
    for (int i = 0; i < 3; i++) {
        if (refuses(serializer, origin[i] >= -FARTHEST && origin[i] <= FARTHEST)) origin[i] = 0;
    }
}

MoteStatus mote_serializer_finish(MoteSerializer *serializer) {
    mote_serializer_expect(serializer, serializer->next == serializer->end, "a part has bytes left over");
    return serializer->status;
}
