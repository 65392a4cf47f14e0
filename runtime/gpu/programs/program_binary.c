#include "runtime/gpu/programs/program_binary.h"

#include "runtime/gpu/programs/disk_cache.h"

static GLint format_count(void) {
    GLint count = 0;
    if (glProgramBinary) glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &count);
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

bool mote_driver_identity(MoteBytes *identity) {
    static const GLenum names[] = {GL_VENDOR, GL_RENDERER, GL_VERSION};
    for (size_t i = 0; i < MOTE_COUNT(names); i++) {
        const char *text = (const char *)glGetString(names[i]);
        if (!text) return false;
        /* A version starts with that of the context and its profile, on which a binary does not depend. */
        if (names[i] == GL_VERSION) text += strcspn(text, " ");
        if (names[i] == GL_VERSION && strncmp(text, " (", 2) == 0 && strchr(text, ')')) text = strchr(text, ')') + 1;
        if (mote_bytes_append(identity, text, strlen(text) + 1) != MOTE_OK) return false;
    }
    return true;
}

bool mote_program_binary_key(const MoteShaderSource *source, MoteBytes *key) {
    return format_count() > 0 && mote_driver_identity(key) &&
           mote_bytes_append(key, source->text.items, source->text.count) == MOTE_OK;
}

void mote_program_binary_request(GLuint program) {
    if (format_count() > 0) glProgramParameteri(program, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
}

bool mote_program_binary_give(GLuint program, const MoteBytes *binary) {
    GLenum format = 0;
    if (binary->count <= sizeof format) return false;
    memcpy(&format, binary->items, sizeof format);
    if (!driver_takes(format)) return false;
    glProgramBinary(program, format, binary->items + sizeof format, (GLsizei)(binary->count - sizeof format));
    return true;
}

bool mote_program_binary_take(GLuint program, MoteBytes *binary) {
    GLenum format = 0;
    GLint length = 0;
    glGetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &length);
    if (length <= 0 || MOTE_RESERVE(*binary, sizeof format + (size_t)length) != MOTE_OK) return false;
    GLsizei written = 0;
    glGetProgramBinary(program, length, &written, &format, binary->items + sizeof format);
    memcpy(binary->items, &format, sizeof format);
    binary->count = written > 0 ? (uint32_t)sizeof format + (uint32_t)written : 0;
    return written > 0;
}

bool mote_program_binary_load(GLuint program, const MoteShaderSource *source, const char *cache_folder) {
    MoteBytes key = {0};
    MoteBytes binary = {0};
    bool given = cache_folder && mote_program_binary_key(source, &key) &&
                 mote_disk_cache_read(cache_folder, &key, &binary) && mote_program_binary_give(program, &binary);
    MOTE_FREE(key);
    MOTE_FREE(binary);
    return given;
}

void mote_program_binary_save(GLuint program, const MoteShaderSource *source, const char *cache_folder) {
    MoteBytes key = {0};
    MoteBytes binary = {0};
    if (cache_folder && mote_program_binary_key(source, &key) && mote_program_binary_take(program, &binary))
        mote_disk_cache_write(cache_folder, &key, &binary);
    MOTE_FREE(key);
    MOTE_FREE(binary);
}
