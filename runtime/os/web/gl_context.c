/* Each copy of the runtime has one WebGL2 context, which is the page's. Emscripten makes OpenGL ES 3.0 of that, but for
 * the functions here. */
#include "runtime/os/gl_context.h"

#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>
#include <stdlib.h>
#include <string.h>

void emscripten_glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data);
GLenum emscripten_glClientWaitSync(GLsync fence, GLbitfield flags, GLuint timeout_low, GLuint timeout_high);

/* The runtime maps one buffer at a time, and only to read it. */
static void *mapped;

static void *map_buffer_range(GLenum target, GLintptr offset, GLsizeiptr bytes, GLbitfield access) {
    mapped = access == GL_MAP_READ_BIT ? malloc((size_t)bytes) : NULL;
    if (mapped) emscripten_glGetBufferSubData(target, offset, bytes, mapped);
    return mapped;
}

static GLboolean unmap_buffer(GLenum target) {
    (void)target;
    free(mapped);
    mapped = NULL;
    return GL_TRUE;
}

/* A fence passes only once the page's script has returned, so no wait for one could end. The read that follows waits
 * in its place. */
static GLenum client_wait_sync(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    GLenum result = emscripten_glClientWaitSync(fence, flags, 0, 0);
    return result == GL_TIMEOUT_EXPIRED && timeout > 0 ? GL_CONDITION_SATISFIED : result;
}

void *mote_os_gl_function(void *user, const char *name) {
    (void)user;
    if (strcmp(name, "glMapBufferRange") == 0) return (void *)map_buffer_range;
    if (strcmp(name, "glUnmapBuffer") == 0) return (void *)unmap_buffer;
    if (strcmp(name, "glClientWaitSync") == 0) return (void *)client_wait_sync;
    return emscripten_webgl_get_proc_address(name);
}

void *mote_os_current_context(void) {
    static char pages;
    return &pages;
}

void *mote_os_offscreen_context(void) { return NULL; }

bool mote_os_make_offscreen(bool (*is_wanted)(void *user), void *user) {
    (void)is_wanted, (void)user;
    return false;
}

const char *mote_os_driver_advice(void) { return "a page must give its own"; }

bool mote_os_enter_offscreen(void *context) {
    (void)context;
    return false;
}

void mote_os_leave_offscreen(void) {}
