#include "runtime/os/gl_context.h"

#include "runtime/os/threads.h"
#include "runtime/os/windows/system.h"

/* From WGL_ARB_create_context and its robustness extension. The Windows SDK has no header for them. */
enum { MAJOR_VERSION = 0x2091, MINOR_VERSION = 0x2092, RESET_STRATEGY = 0x8256, LOSE_CONTEXT_ON_RESET = 0x8252 };
typedef HGLRC WINAPI CreateContext(HDC surface, HGLRC shared, const int *attributes);

typedef struct Current {
    HDC surface;
    HGLRC context;
} Current;

/* Every context of mote's own is made on one hidden window. */
static HDC hidden_surface;
static bool has_tried_window;
static HGLRC offscreen;
static _Thread_local Current displaced;

static HDC make_window(void) {
    WNDCLASSW kind = {.style = CS_OWNDC,
                      .lpfnWndProc = DefWindowProcW,
                      .hInstance = GetModuleHandleW(NULL),
                      .lpszClassName = L"mote offscreen"};
    RegisterClassW(&kind);
    HWND window = CreateWindowExW(0, kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, kind.hInstance, NULL);
    return window ? GetDC(window) : NULL;
}

/* A window ends with its thread, and one that takes no messages makes other programs wait. So it has its own. */
static void keep_window(void) {
    HDC surface = make_window();
    mote_threads_lock();
    hidden_surface = surface;
    has_tried_window = true;
    mote_threads_wake_all();
    mote_threads_unlock();
    for (MSG message; surface && GetMessageW(&message, NULL, 0, 0) > 0;) DispatchMessageW(&message);
}

static bool open_surface(void) {
    mote_threads_lock();
    if (!hidden_surface) has_tried_window = !mote_thread_start(keep_window);
    while (!has_tried_window) mote_threads_wait();
    mote_threads_unlock();
    if (!hidden_surface) return false;
    PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                    .nVersion = 1,
                                    .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                    .cColorBits = 32};
    return GetPixelFormat(hidden_surface) > 0 ||
           SetPixelFormat(hidden_surface, ChoosePixelFormat(hidden_surface, &format), &format);
}

static Current find_current(void) { return (Current){wglGetCurrentDC(), wglGetCurrentContext()}; }

static bool make_current(Current current) { return wglMakeCurrent(current.surface, current.context); }

/* Where the driver can, the context reports a reset of the GPU. */
static HGLRC create_version(CreateContext *create, int major, int minor) {
    const int wanted[] = {RESET_STRATEGY, LOSE_CONTEXT_ON_RESET, MAJOR_VERSION, major, MINOR_VERSION, minor, 0};
    HGLRC context = create(hidden_surface, NULL, wanted);
    return context ? context : create(hidden_surface, NULL, wanted + 2);
}

/* Only a context that is current can make a modern one. */
static HGLRC create_modern_context(void) {
    CreateContext *create = (CreateContext *)mote_os_gl_function(NULL, "wglCreateContextAttribsARB");
    if (!create) return NULL;
    HGLRC context = create_version(create, 4, 3);
    return context ? context : create_version(create, 3, 3);
}

/* Windows chooses the GPU. A driver that is too old still gives a context, so that an error can name it. */
static HGLRC open_if_wanted(bool (*is_wanted)(void *user), void *user) {
    Current before = find_current();
    HGLRC old = open_surface() ? wglCreateContext(hidden_surface) : NULL;
    if (!old) return NULL;
    HGLRC modern = make_current((Current){hidden_surface, old}) ? create_modern_context() : NULL;
    HGLRC tried = modern ? modern : old;
    bool is_kept = make_current((Current){hidden_surface, tried}) && is_wanted(user);
    if (!is_kept) make_current(before);
    if (modern) wglDeleteContext(old);
    if (!is_kept) wglDeleteContext(tried);
    return is_kept ? tried : NULL;
}

void *mote_os_current_context(void) { return wglGetCurrentContext(); }

void *mote_os_offscreen_context(void) { return offscreen; }

bool mote_os_make_offscreen(bool (*is_wanted)(void *user), void *user) {
    HGLRC made = open_if_wanted(is_wanted, user);
    if (made) offscreen = made;
    return made != NULL;
}

/* A failure would leave no context current. */
bool mote_os_enter_offscreen(void *context) {
    Current before = find_current();
    if (!make_current((Current){hidden_surface, context})) {
        make_current(before);
        return false;
    }
    displaced = before;
    return true;
}

void mote_os_leave_offscreen(void) {
    if (!displaced.context) return;
    make_current(displaced);
    displaced.context = NULL;
}

bool mote_os_with_new_context(void (*work)(void *user), void *user) {
    HGLRC second = create_modern_context();
    if (!second) return false;
    bool is_current = make_current((Current){hidden_surface, second});
    if (is_current) work(user);
    make_current((Current){hidden_surface, offscreen});
    wglDeleteContext(second);
    return is_current;
}

bool mote_os_enter_chosen_gpu(bool (*is_wanted)(void *user), void *user) {
    return wglGetCurrentContext() ? is_wanted(user) : open_if_wanted(is_wanted, user) != NULL;
}

/* The functions of OpenGL 1.1 are in opengl32.dll, and some drivers give a small number for a function they lack. */
void *mote_os_gl_function(void *user, const char *name) {
    (void)user;
    void *function = (void *)wglGetProcAddress(name);
    if ((intptr_t)function < -1 || (intptr_t)function > 3) return function;
    return (void *)GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
}

const char *mote_os_driver_advice(void) { return "install the driver of the graphics card"; }
