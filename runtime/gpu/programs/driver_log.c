#include "runtime/gpu/programs/driver_log.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* `word` is in lower case. */
static bool starts_with(const char *line, const char *word) {
    for (; *word; line++, word++) {
        if (*line != *word && *line != *word - 'a' + 'A') return false;
    }
    return true;
}

/* Drivers differ in all but these two words. A line with neither continues the one before. */
static bool is_warning(const char *line, bool follows_warning) {
    for (; *line && *line != '\n'; line++) {
        if (starts_with(line, "error")) return false;
        if (starts_with(line, "warning")) return true;
    }
    return follows_warning;
}

/* Gives the new end of the copy. */
static char *copy_lines(char *end, const char *log, bool warnings) {
    for (bool warning = false; *log;) {
        size_t length = strcspn(log, "\n");
        warning = is_warning(log, warning);
        if (warning == warnings && length > 0) {
            memcpy(end, log, length);
            end += length;
            *end++ = '\n';
        }
        log += length + (log[length] != '\0');
    }
    return end;
}

char *mote_driver_log(GLuint shader_or_program) {
    bool is_shader = glIsShader(shader_or_program);
    GLint length = 0;
    (is_shader ? glGetShaderiv : glGetProgramiv)(shader_or_program, GL_INFO_LOG_LENGTH, &length);
    char *log = calloc((size_t)length + 1, 1);
    char *ordered = log ? calloc((size_t)length + 1, 1) : NULL;
    if (ordered) {
        (is_shader ? glGetShaderInfoLog : glGetProgramInfoLog)(shader_or_program, length, NULL, log);
        char *end = copy_lines(copy_lines(ordered, log, false), log, true);
        if (end > ordered) end[-1] = '\0';
    }
    free(log);
    return ordered;
}
