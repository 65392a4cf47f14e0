#include "runtime/base/serializer.h"

#include <math.h>

enum { FARTHEST = 1000000001 };

bool mote_archive_expect(MoteArchive *archive, bool sound, const char *what) {
    if (!sound && archive->status == MOTE_OK) archive->status = MOTE_FAIL(MOTE_BAD_ARGUMENT, "%s", what);
    return archive->status == MOTE_OK;
}

const char *mote_archive_skip(MoteArchive *archive, size_t count) {
    if (!mote_archive_expect(archive, count <= (size_t)(archive->end - archive->next), "a part ends too soon"))
        return NULL;
    archive->next += count;
    return archive->next - count;
}

void mote_archive_bytes(MoteArchive *archive, void *bytes, size_t count) {
    if (archive->written) {
        if (archive->status == MOTE_OK) archive->status = mote_bytes_append(archive->written, bytes, count);
        return;
    }
    const char *found = mote_archive_skip(archive, count);
    if (found) {
        memcpy(bytes, found, count);
    } else {
        memset(bytes, 0, count);
    }
}

/* Gives whether a value that was read must be zeroed. */
static bool refuses(MoteArchive *archive, bool in_range) {
    return !mote_archive_expect(archive, in_range, "a number is out of range") && !archive->written;
}

void mote_archive_flag(MoteArchive *archive, bool *flag) {
    uint8_t byte = archive->written && *flag;
    mote_archive_bytes(archive, &byte, 1);
    *flag = !refuses(archive, byte <= 1) && byte;
}

void mote_archive_word(MoteArchive *archive, uint32_t *word, uint32_t most) {
    mote_archive_bytes(archive, word, sizeof *word);
    if (refuses(archive, *word <= most)) *word = 0;
}

void mote_archive_length(MoteArchive *archive, uint32_t *length, size_t item_bytes) {
    size_t most = archive->written ? UINT32_MAX : (size_t)(archive->end - archive->next) / item_bytes;
    mote_archive_word(archive, length, (uint32_t)MOTE_MIN(most, UINT32_MAX));
}

void mote_archive_doubles(MoteArchive *archive, double *numbers, int count, double most) {
    mote_archive_bytes(archive, numbers, (size_t)count * sizeof *numbers);
    for (int i = 0; i < count; i++) {
        if (refuses(archive, fabs(numbers[i]) <= most)) numbers[i] = 0;
    }
}

void mote_archive_floats(MoteArchive *archive, float *numbers, int count, float most) {
    mote_archive_bytes(archive, numbers, (size_t)count * sizeof *numbers);
    for (int i = 0; i < count; i++) {
        if (refuses(archive, fabsf(numbers[i]) <= most)) numbers[i] = 0;
    }
}

void mote_archive_origin(MoteArchive *archive, int origin[3]) {
    mote_archive_bytes(archive, origin, 3 * sizeof *origin);
    for (int i = 0; i < 3; i++) {
        if (refuses(archive, origin[i] >= -FARTHEST && origin[i] <= FARTHEST)) origin[i] = 0;
    }
}

MoteStatus mote_archive_finish(MoteArchive *archive) {
    mote_archive_expect(archive, archive->next == archive->end, "a part has bytes left over");
    return archive->status;
}
