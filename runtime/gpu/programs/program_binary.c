#include "runtime/gpu/programs/program_binary.h"

#include "runtime/gpu/programs/disk_cache.h"

/* A cached value is the binary's format, as a GLenum, and then the binary. */

static GLint format_count(void) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &count);
    return count;
}

/* Any other would leave a GL error for the host to find. */
static bool driver_takes(GLenum format) {
    GLint count = format_count();
    GLint *formats = calloc((size_t)count, sizeof *formats);
    if (!formats) return false;
    glGetIntegerv(GL_PROGRAM_BINARY_FORMATS, formats);
    bool found = false;
    for (GLint i = 0; i < count; i++) found = found || (GLenum)formats[i] == format;
    free(formats);
    return found;
}

/* False where there is no cache to use. */
static bool make_key(const MoteShaderSource *source, MoteBytes *key) {
    static const GLenum identity[] = {GL_VENDOR, GL_RENDERER, GL_VERSION};
    if (!mote_disk_cache_is_on() || format_count() <= 0) return false;
    for (size_t i = 0; i < MOTE_COUNT(identity); i++) {
        const char *text = (const char *)glGetString(identity[i]);
        if (!text || mote_bytes_append(key, text, strlen(text) + 1) != MOTE_OK) return false;
    }
    return mote_bytes_append(key, source->text.items, source->text.count) == MOTE_OK;
}

static bool give_binary(GLuint program, const MoteBytes *value) {
    GLenum format = 0;
    if (value->count <= sizeof format) return false;
    memcpy(&format, value->items, sizeof format);
    if (!driver_takes(format)) return false;
    glProgramBinary(program, format, value->items + sizeof format, (GLsizei)(value->count - sizeof format));
    return true;
}

static bool take_binary(GLuint program, MoteBytes *value) {
    GLenum format = 0;
    GLint length = 0;
    glGetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &length);
    if (length <= 0 || MOTE_RESERVE(*value, sizeof format + (size_t)length) != MOTE_OK) return false;
    GLsizei written = 0;
    glGetProgramBinary(program, length, &written, &format, value->items + sizeof format);
    memcpy(value->items, &format, sizeof format);
    value->count = (uint32_t)sizeof format + (uint32_t)written;
    return written > 0;
}

bool mote_program_binary_load(GLuint program, const MoteShaderSource *source) {
    MoteBytes key = {0};
    MoteBytes value = {0};
    bool given = make_key(source, &key) && mote_disk_cache_read(&key, &value) && give_binary(program, &value);
    MOTE_FREE(key);
    MOTE_FREE(value);
    return given;
}

void mote_program_binary_save(GLuint program, const MoteShaderSource *source) {
    MoteBytes key = {0};
    MoteBytes value = {0};
    if (make_key(source, &key) && take_binary(program, &value)) mote_disk_cache_write(&key, &value);
    MOTE_FREE(key);
    MOTE_FREE(value);
}
