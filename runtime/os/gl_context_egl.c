/* EGL and GLX are looked up and not linked, so that a machine needs only the one that the host uses. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#include "runtime/os/gl_context.h"

#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <stddef.h>

enum { MAX_DEVICES = 16 };

typedef struct Current {
    EGLDisplay display;
    EGLContext context;
    EGLSurface draw, read;
} Current;

static Current offscreen;
static _Thread_local Current displaced;

static struct {
    PFNEGLBINDAPIPROC BindAPI;
    PFNEGLCREATECONTEXTPROC CreateContext;
    PFNEGLDESTROYCONTEXTPROC DestroyContext;
    PFNEGLGETCURRENTCONTEXTPROC GetCurrentContext;
    PFNEGLGETCURRENTDISPLAYPROC GetCurrentDisplay;
    PFNEGLGETCURRENTSURFACEPROC GetCurrentSurface;
    PFNEGLGETPLATFORMDISPLAYPROC GetPlatformDisplay;
    PFNEGLGETPROCADDRESSPROC GetProcAddress;
    PFNEGLINITIALIZEPROC Initialize;
    PFNEGLMAKECURRENTPROC MakeCurrent;
    PFNEGLRELEASETHREADPROC ReleaseThread;
} egl;

static struct {
    void *(*GetCurrentContext)(void);
    void (*(*GetProcAddressARB)(const char *name))(void);
} glx;

/* Each is set once all of those functions have been found. */
static atomic_bool has_egl, has_glx;

/* The process's own symbols come first, as if the library were linked, so that a preloaded debugger sees the calls. */
static bool find_function(void *library, const char *name, void **function) {
    void *preloaded = dlsym(RTLD_DEFAULT, name);
    *function = preloaded ? preloaded : dlsym(library, name);
    return *function;
}

#define FIND_EGL(name) find_function(library, "egl" #name, (void **)&egl.name)
#define FIND_GLX(name) find_function(library, "glX" #name, (void **)&glx.name)

/* With RTLD_NOLOAD, it looks only for one that the host has loaded. */
static bool load_egl(int mode) {
    void *library = has_egl ? NULL : dlopen("libEGL.so.1", RTLD_LAZY | mode);
    if (!library) return has_egl;
    has_egl = FIND_EGL(BindAPI) && FIND_EGL(CreateContext) && FIND_EGL(DestroyContext) && FIND_EGL(GetCurrentContext) &&
              FIND_EGL(GetCurrentDisplay) && FIND_EGL(GetCurrentSurface) && FIND_EGL(GetPlatformDisplay) &&
              FIND_EGL(GetProcAddress) && FIND_EGL(Initialize) && FIND_EGL(MakeCurrent) && FIND_EGL(ReleaseThread);
    return has_egl;
}

static bool find_hosts_glx(void) {
    if (has_glx) return true;
    void *library = dlopen("libGLX.so.0", RTLD_LAZY | RTLD_NOLOAD);
    if (!library) library = dlopen("libGL.so.1", RTLD_LAZY | RTLD_NOLOAD);
    has_glx = library && FIND_GLX(GetCurrentContext) && FIND_GLX(GetProcAddressARB);
    return has_glx;
}

static void *known_current_context(void) {
    void *context = has_egl ? egl.GetCurrentContext() : NULL;
    return context || !has_glx ? context : glx.GetCurrentContext();
}

/* To look for a library that is not loaded takes a search of the disk, so that comes last. */
void *mote_os_current_context(void) {
    void *context = known_current_context();
    if (context) return context;
    (void)load_egl(RTLD_NOLOAD);
    (void)find_hosts_glx();
    return known_current_context();
}

const char *mote_os_driver_advice(void) {
    if (has_egl) return "without a GPU, install libegl-mesa0 and libgl1-mesa-dri";
    return "none is current, and to make one takes libEGL.so.1, of EGL 1.5: install libegl1";
}

typedef struct Version {
    EGLenum api;
    EGLint major, minor;
} Version;

/* Where the driver can, the context reports a reset of the GPU. */
static EGLContext create_version(EGLDisplay display, Version version) {
    const EGLint wanted[][2] = {{EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET},
                                {EGL_CONTEXT_MAJOR_VERSION, version.major},
                                {EGL_CONTEXT_MINOR_VERSION, version.minor},
                                {EGL_NONE}};
    if (!egl.BindAPI(version.api)) return NULL;
    EGLContext context = egl.CreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted[0]);
    return context ? context : egl.CreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted[1]);
}

/* A driver that is too old still gives a context, so that an error can name it and its version. */
static EGLContext create_context(EGLDisplay display) {
    static const Version versions[] = {{EGL_OPENGL_API, 4, 3},
                                       {EGL_OPENGL_API, 3, 3},
                                       {EGL_OPENGL_ES_API, 3, 0},
                                       {EGL_OPENGL_API, 1, 0},
                                       {EGL_OPENGL_ES_API, 2, 0}};
    EGLContext context = NULL;
    for (size_t i = 0; !context && i < sizeof versions / sizeof *versions; i++)
        context = create_version(display, versions[i]);
    return context;
}

/* Tries each display until `open` gives true. EGL lists hardware before software. */
static bool open_any(bool (*open)(EGLDisplay display, void *user), void *user) {
    if (!load_egl(RTLD_LOCAL)) return false;
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)egl.GetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (query_devices && !query_devices(MAX_DEVICES, devices, &count)) count = 0;
    for (EGLint i = 0; i <= count; i++) {
        EGLDisplay display = i < count ? egl.GetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)
                                       : egl.GetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
        if (display && egl.Initialize(display, NULL, NULL) && open(display, user)) return true;
    }
    return false;
}

void *mote_os_offscreen_context(void) { return offscreen.context; }

/* A driver that has only OpenGL ES refuses the first call, and does not need it. */
static bool make_current(Current current) {
    (void)egl.BindAPI(EGL_OPENGL_API);
    return egl.MakeCurrent(current.display, current.draw, current.read, current.context);
}

static Current find_current(void) {
    return (Current){egl.GetCurrentDisplay(), egl.GetCurrentContext(), egl.GetCurrentSurface(EGL_DRAW),
                     egl.GetCurrentSurface(EGL_READ)};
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
    Current second = {.display = offscreen.display, .context = create_context(offscreen.display)};
    if (!second.context) return false;
    bool is_current = make_current(second);
    if (is_current) work(user);
    make_current(offscreen);
    egl.DestroyContext(second.display, second.context);
    return is_current;
}

typedef struct Choice {
    bool (*is_wanted)(void *user);
    void *user;
} Choice;

static bool open_chosen_on(EGLDisplay display, void *user) {
    const Choice *choice = user;
    Current tried = {.display = display, .context = create_context(display)};
    if (!tried.context) return false;
    if (make_current(tried) && choice->is_wanted(choice->user)) return true;
    egl.ReleaseThread();
    egl.DestroyContext(display, tried.context);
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
    return (has_egl && egl.GetCurrentContext() && is_wanted(user)) ||
           open_any(open_chosen_on, &(Choice){is_wanted, user});
}

void *mote_os_gl_function(void *user, const char *name) {
    (void)user;
    void (*function)(void) = NULL;
    if (has_glx && glx.GetCurrentContext()) {
        function = glx.GetProcAddressARB(name);
    } else if (has_egl) {
        function = egl.GetProcAddress(name);
    }
    return *(void **)&function;
}
