/* Makes a game's OpenGL context, of whichever version the specs are run on. */
#pragma once

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct GameVersion {
    bool is_es;
    int number; /* such as 33 */
    bool is_compatible, is_forward_compatible;
} GameVersion;

/* Of the current context. */
static inline const char *version_text(void) {
    return (const char *)((PFNGLGETSTRINGPROC)eglGetProcAddress("glGetString"))(GL_VERSION);
}

static inline GameVersion version_in(const char *text) {
    const char *digits = text + strcspn(text, "123456789");
    return (GameVersion){.is_es = strstr(text, "ES ") != NULL, .number = 10 * (digits[0] - '0') + digits[2] - '0'};
}

static inline bool is_es(void) { return version_in(version_text()).is_es; }
static inline bool has_desktop_version(int number) { return !is_es() && version_in(version_text()).number >= number; }

static inline bool load_gl(void) {
    return eglGetCurrentContext() && (is_es() ? gladLoadGLES2 : gladLoadGL)((GLADloadfunc)eglGetProcAddress);
}

/* MOTE_SPEC_GL may name one: "3.3", "4.1 forward" or "ES 3.0". Otherwise it is that of the current context, up to 4.3.
 */
static inline GameVersion usual_version(void) {
    const char *named = getenv("MOTE_SPEC_GL");
    GameVersion version = version_in(named ? named : version_text());
    version.is_forward_compatible = named && strstr(named, "forward");
    if (version.number > 43) version.number = 43;
    return version;
}

static inline EGLContext create_game_context(EGLDisplay display, EGLConfig config, GameVersion version) {
    EGLint profile =
        version.is_compatible ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT;
    const EGLint wanted[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, version.number / 10},
        {EGL_CONTEXT_MINOR_VERSION, version.number % 10},
        {version.is_es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK, profile},
        {EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE, version.is_forward_compatible && !version.is_compatible},
        {EGL_NONE}};
    eglBindAPI(version.is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    return eglCreateContext(display, config, EGL_NO_CONTEXT, *wanted);
}
