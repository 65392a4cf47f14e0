#include "runtime/status.h"

#include <stdarg.h>
#include <stdio.h>

static _Thread_local char failure[2048];

void mote_describe_failure(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(failure, sizeof failure, format, arguments);
    va_end(arguments);
}

const char *mote_failure(void) { return failure; }
