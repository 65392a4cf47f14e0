/* A game with a WGL context of its own, and no manifest. It plays "é火/red.lua" in that context and in an offscreen
 * world, and prints what it sees. */
#include <mote.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <GL/gl.h>

enum { SIDE = 64 };

static void(WINAPI *compile_shader)(GLuint shader);
static int compiles;

static void WINAPI count_and_compile(GLuint shader) {
    compiles++;
    compile_shader(shader);
}

static void *load(const char *name) {
    void *function = (void *)wglGetProcAddress(name);
    if (!function) return (void *)GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
    if (strcmp(name, "glCompileShader") != 0) return function;
    *(void **)&compile_shader = function;
    return (void *)count_and_compile;
}

static void check(MoteResult result) {
    if (result == MOTE_SUCCESS) return;
    printf("%s\n", mote_last_error());
    exit(1);
}

static HGLRC open_window(void) {
    RegisterClassA(&(WNDCLASSA){.style = CS_OWNDC, .lpfnWndProc = DefWindowProcA, .lpszClassName = "game"});
    HDC surface = GetDC(CreateWindowA("game", "", WS_POPUP | WS_VISIBLE, 0, 0, SIDE, SIDE, NULL, NULL, NULL, NULL));
    PIXELFORMATDESCRIPTOR format = {.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                    .cColorBits = 32};
    SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format);
    HGLRC context = wglCreateContext(surface);
    wglMakeCurrent(surface, context);
    return context;
}

static void play(MoteWorldId world) {
    check(mote_spawn(world, "é火/red.lua", NULL, NULL));
    check(mote_update(world, 0.1));
}

int main(void) {
    MoteWorldId offscreen, world;
    check(mote_make_world(&(MoteWorldDesc){.cache_folder = ""}, &offscreen));
    HGLRC context = open_window();
    play(offscreen);
    check(mote_destroy_world(offscreen));
    printf("keeps its context: %d\n", wglGetCurrentContext() == context);

    check(mote_make_world(&(MoteWorldDesc){.gl_loader = load, .cache_folder = ""}, &world));
    play(world);
    glClear(GL_COLOR_BUFFER_BIT);
    check(mote_draw(world, &(MoteCameraDesc){.position = {0, 0, 5}}, NULL));
    unsigned char pixel[4];
    glReadPixels(SIDE / 2, SIDE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    printf("pixel: %d %d %d\ncompiles: %d\n", pixel[0], pixel[1], pixel[2], compiles);
    check(mote_destroy_world(world));
    return 0;
}
