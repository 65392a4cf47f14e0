/* Makes the driver misbehave as real ones do. A spec preloads this into the `mote` program, and names a fault in
 * MOTE_DRIVER_FAULT. All else goes to the real driver. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): for RTLD_NEXT */
#include <dlfcn.h>
#include <glad/gl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#define EXPORTED __attribute__((visibility("default")))

typedef __eglMustCastToProperFunctionPointerType Function;

/* The faults that start with "first" give the machine one more GPU, which EGL lists first. */
static char first_device;
static bool is_on_first_device;
static EGLContext first_devices_context, lost_context;

static bool has_fault(const char *start) {
    const char *fault = getenv("MOTE_DRIVER_FAULT");
    return fault && strncmp(fault, start, strlen(start)) == 0;
}

static Function next_function(const char *name) {
    Function function = NULL;
    *(void **)&function = dlsym(RTLD_NEXT, name);
    return function;
}

#define NEXT(type, name) ((type)next_function(#name))
#define REAL(type, name) ((type)NEXT(PFNEGLGETPROCADDRESSPROC, eglGetProcAddress)(#name))

static EGLBoolean query_devices(EGLint most, EGLDeviceEXT *devices, EGLint *count) {
    int extra = has_fault("first");
    devices[0] = &first_device;
    EGLBoolean result = REAL(PFNEGLQUERYDEVICESEXTPROC, eglQueryDevicesEXT)(most - extra, devices + extra, count);
    *count += extra;
    return result;
}

EXPORTED EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native_display, const EGLAttrib *attrib_list) {
    EGLint count = 0;
    is_on_first_device = native_display == &first_device || has_fault("every");
    if (native_display == &first_device)
        REAL(PFNEGLQUERYDEVICESEXTPROC, eglQueryDevicesEXT)(1, &native_display, &count);
    return NEXT(PFNEGLGETPLATFORMDISPLAYPROC, eglGetPlatformDisplay)(platform, native_display, attrib_list);
}

static bool is_old(void) { return has_fault("first is old") || has_fault("every GPU is old"); }

EXPORTED EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                                     const EGLint *attrib_list) {
    for (const EGLint *pair = attrib_list; *pair != EGL_NONE; pair += 2) {
        if (is_on_first_device && is_old() && pair[0] == EGL_CONTEXT_MAJOR_VERSION && pair[1] > 3) return NULL;
        if (has_fault("fence") && pair[0] == EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY) return NULL;
    }
    EGLContext context = NEXT(PFNEGLCREATECONTEXTPROC, eglCreateContext)(dpy, config, share_context, attrib_list);
    first_devices_context = is_on_first_device ? context : NULL;
    return context;
}

EXPORTED EGLBoolean eglMakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx) {
    if (ctx && ctx == first_devices_context && has_fault("first needs a window")) return EGL_FALSE;
    return NEXT(PFNEGLMAKECURRENTPROC, eglMakeCurrent)(dpy, draw, read, ctx);
}

static bool is_first_current(void) { return eglGetCurrentContext() == first_devices_context; }

static const GLubyte *get_string(GLenum name) {
    if (name == GL_VERSION && is_old() && is_first_current()) return (const GLubyte *)"3.1";
    if (name == GL_RENDERER && is_first_current()) return (const GLubyte *)"the first GPU";
    if (name == GL_RENDERER && has_fault("memory")) return (const GLubyte *)"a GPU";
    return REAL(PFNGLGETSTRINGPROC, glGetString)(name);
}

/* The fault "memory D T" reports D MiB of dedicated memory, and T MiB in all. */
static const GLubyte *get_listed_string(GLenum name, GLuint index) {
    if (name == GL_EXTENSIONS && index == 0 && has_fault("memory")) return (const GLubyte *)"GL_NVX_gpu_memory_info";
    return REAL(PFNGLGETSTRINGIPROC, glGetStringi)(name, index);
}

static void get_integers(GLenum name, GLint *values) {
    const char *fault = getenv("MOTE_DRIVER_FAULT");
    bool is_total = name == GL_GPU_MEMORY_INFO_TOTAL_AVAILABLE_MEMORY_NVX;
    if (fault && has_fault("memory") && (is_total || name == GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX)) {
        *values = (GLint)strtol(is_total ? strrchr(fault, ' ') : strchr(fault, ' '), NULL, 10) * 1024;
    } else if (name == GL_MAX_TEXTURE_SIZE && has_fault("small textures")) {
        *values = 2048;
    } else if (name == GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS && has_fault("first lacks blocks") && is_first_current()) {
        *values = 0;
    } else {
        REAL(PFNGLGETINTEGERVPROC, glGetIntegerv)(name, values);
    }
}

/* A script loses the current context by making a file called "reset". */
static bool is_lost(void) {
    if (unlink("reset") == 0) lost_context = eglGetCurrentContext();
    return eglGetCurrentContext() == lost_context;
}

/* As OpenGL specifies, a reset is reported only until it is over. */
static GLenum get_reset_status(void) {
    static EGLContext reported;
    if (!is_lost() || reported == lost_context) return GL_NO_ERROR;
    reported = lost_context;
    return GL_UNKNOWN_CONTEXT_RESET;
}

static GLenum wait_for_fence(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    if (!is_lost()) return REAL(PFNGLCLIENTWAITSYNCPROC, glClientWaitSync)(fence, flags, timeout);
    if (has_fault("fence fails")) return GL_WAIT_FAILED;
    return has_fault("reset hangs") ? GL_TIMEOUT_EXPIRED : GL_ALREADY_SIGNALED;
}

static GLsync insert_fence(GLenum condition, GLbitfield flags) {
    return has_fault("fence is refused") && is_lost() ? NULL : REAL(PFNGLFENCESYNCPROC, glFenceSync)(condition, flags);
}

static void read_buffer(GLenum target, GLintptr offset, GLsizeiptr bytes, void *data) {
    REAL(PFNGLGETBUFFERSUBDATAPROC, glGetBufferSubData)(target, offset, bytes, data);
    if (is_lost() && !has_fault("fence is refused")) memset(data, 0xfe, (size_t)bytes);
}

EXPORTED Function eglGetProcAddress(const char *procname) {
    static const struct {
        const char *name;
        Function function;
    } replaced[] = {
        {"eglQueryDevicesEXT", (Function)query_devices},
        {"glGetString", (Function)get_string},
        {"glGetStringi", (Function)get_listed_string},
        {"glGetIntegerv", (Function)get_integers},
        {"glGetGraphicsResetStatus", (Function)get_reset_status},
        {"glGetGraphicsResetStatusKHR", (Function)get_reset_status},
        {"glClientWaitSync", (Function)wait_for_fence},
        {"glFenceSync", (Function)insert_fence},
        {"glGetBufferSubData", (Function)read_buffer},
    };
    for (size_t i = 0; i < sizeof replaced / sizeof *replaced; i++) {
        if (strcmp(procname, replaced[i].name) == 0) return replaced[i].function;
    }
    return NEXT(PFNEGLGETPROCADDRESSPROC, eglGetProcAddress)(procname);
}
