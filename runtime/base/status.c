#include "runtime/base/status.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local char failure[2048];
static _Thread_local MoteStatus failure_status;

void mote_describe_failure(MoteStatus status, const char *format, ...) {
    failure_status = status;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(failure, sizeof failure, format, arguments);
    va_end(arguments);
}

const char *mote_failure(void) { return failure; }

MoteStatus mote_failure_status(void) { return failure_status; }
