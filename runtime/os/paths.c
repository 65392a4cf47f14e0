#include "runtime/os/paths.h"

#include <stdarg.h>
#include <stdio.h>

bool mote_path_format(MotePath *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    bool fits = length > 0 && (size_t)length < sizeof path->text;
    if (!fits) path->text[0] = '\0';
    return fits;
}
