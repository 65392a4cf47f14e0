/* How the runtime reports failure: a named status, and a sentence that gives the particulars. */
#pragma once

#include "runtime/base/portable.h"

typedef enum MoteStatus {
    MOTE_OK,
    MOTE_BAD_ARGUMENT,
    MOTE_BAD_IMAGE,
    MOTE_BAD_SHADER,
    MOTE_GPU_RESET,
    MOTE_NO_OPENGL,
    MOTE_OUT_OF_GPU_MEMORY,
    MOTE_OUT_OF_MEMORY,
} MoteStatus;

/* Records this thread's latest failure. */
MOTE_PRINTF(2, 3) void mote_describe_failure(MoteStatus status, const char *format, ...);
const char *mote_failure(void);
MoteStatus mote_failure_status(void);

#define MOTE_FAIL(status, ...) (mote_describe_failure(status, __VA_ARGS__), (MoteStatus)(status))
#define MOTE_FAIL_MEMORY() MOTE_FAIL(MOTE_OUT_OF_MEMORY, "out of memory")

#define MOTE_TRY(call) \
    do { \
        MoteStatus tried = (call); \
        if (tried != MOTE_OK) return tried; \
    } while (0)
