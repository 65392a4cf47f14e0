#include "runtime/os/gl_context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stddef.h>

enum { MAX_DEVICES = 16 };

typedef struct Current {
    EGLDisplay display;
    EGLContext context;
    EGLSurface draw, read;
} Current;

static Current offscreen;
static _Thread_local Current displaced;

/* GLX is looked up and not linked, so that a machine with no X libraries can run mote. */
static void *current_glx_context(void) {
    static void *(*get_current)(void);
    if (!get_current) {
        void *library = dlopen("libGLX.so.0", RTLD_LAZY | RTLD_NOLOAD);
        if (!library) library = dlopen("libGL.so.1", RTLD_LAZY | RTLD_NOLOAD);
        if (library) *(void **)&get_current = dlsym(library, "glXGetCurrentContext");
    }
    return get_current ? get_current() : NULL;
}

void *mote_os_current_context(void) {
    void *context = eglGetCurrentContext();
    return context ? context : current_glx_context();
}

/* Where the driver can, the context reports a reset of the GPU. */
static EGLContext create_context(EGLDisplay display, EGLint major, EGLint minor) {
    const EGLint wanted[][2] = {{EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET},
                                {EGL_CONTEXT_MAJOR_VERSION, major},
                                {EGL_CONTEXT_MINOR_VERSION, minor},
                                {EGL_NONE}};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted[0]);
    return context ? context : eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted[1]);
}

/* Tries each display until `open` gives true. EGL lists hardware before software. */
static bool open_any(bool (*open)(EGLDisplay display, void *user), void *user) {
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (query_devices && !query_devices(MAX_DEVICES, devices, &count)) count = 0;
    for (EGLint i = 0; i <= count; i++) {
        EGLDisplay display = i < count ? eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)
                                       : eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
        if (display && eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API) && open(display, user))
            return true;
    }
    return false;
}

void *mote_os_offscreen_context(void) { return offscreen.context; }

static bool make_current(Current current) {
    return eglBindAPI(EGL_OPENGL_API) && eglMakeCurrent(current.display, current.draw, current.read, current.context);
}

static Current find_current(void) {
    return (Current){eglGetCurrentDisplay(), eglGetCurrentContext(), eglGetCurrentSurface(EGL_DRAW),
                     eglGetCurrentSurface(EGL_READ)};
}

bool mote_os_enter_offscreen(void *context) {
    Current before = find_current();
    if (!make_current((Current){.display = offscreen.display, .context = context})) return false;
    displaced = before;
    return true;
}

void mote_os_leave_offscreen(void) {
    if (!displaced.context) return;
    make_current(displaced);
    displaced.context = NULL;
}

bool mote_os_with_new_context(void (*work)(void *user), void *user) {
    Current second = {.display = offscreen.display, .context = create_context(offscreen.display, 4, 3)};
    if (!second.context) return false;
    bool is_current = make_current(second);
    if (is_current) work(user);
    make_current(offscreen);
    eglDestroyContext(second.display, second.context);
    return is_current;
}

typedef struct Choice {
    bool (*is_wanted)(void *user);
    void *user;
} Choice;

/* A driver that is too old still gives a context, so that an error can name it and its version. */
static bool open_chosen_on(EGLDisplay display, void *user) {
    const Choice *choice = user;
    Current tried = {.display = display, .context = create_context(display, 4, 3)};
    if (!tried.context) tried.context = create_context(display, 1, 0);
    if (!tried.context) return false;
    if (make_current(tried) && choice->is_wanted(choice->user)) return true;
    eglReleaseThread();
    eglDestroyContext(display, tried.context);
    return false;
}

/* The offscreen contexts share one display, so a second is made where the first was. */
bool mote_os_make_offscreen(bool (*is_wanted)(void *user), void *user) {
    Choice choice = {is_wanted, user};
    if (offscreen.context ? !open_chosen_on(offscreen.display, &choice) : !open_any(open_chosen_on, &choice))
        return false;
    offscreen = find_current();
    return true;
}

bool mote_os_enter_chosen_gpu(bool (*is_wanted)(void *user), void *user) {
    return (eglGetCurrentContext() && is_wanted(user)) || open_any(open_chosen_on, &(Choice){is_wanted, user});
}

void *mote_os_gl_function(void *user, const char *name) {
    (void)user;
    __eglMustCastToProperFunctionPointerType function = eglGetProcAddress(name);
    return *(void **)&function;
}
