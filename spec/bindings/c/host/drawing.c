#include "cases.h"
#include "spec/support/game_gl.h"

enum { SIDE = 8 };
typedef uint8_t Picture[SIDE][SIDE][4];

/* square.lua is an opaque grey square, 1 m wide. From here it fills the top right quarter of the picture. */
static const MoteCameraDesc CAMERA = {.position = {-0.5, -0.5, 1}, .target = {-0.5, -0.5, 0}, .height = 2};

static uint8_t *drawn_corner(MoteWorldId world, const MotePictureDesc *desc) {
    static Picture picture;
    MoteTargetId target;
    OK(mote_make_target(world, &(MoteTargetDesc){.width = SIDE, .height = SIDE}, &target));
    OK(mote_clear_target(target, (MoteColor){0, 0, 1, 1}));
    OK(mote_draw(world, &CAMERA, &(MoteSurfaceDesc){.target = target}));
    OK(mote_read_target(target, desc, &picture[0][0][0], sizeof picture));
    OK(mote_destroy_target(target));
    EXPECT(picture[6][6][0] == 0 && picture[1][1][0] == 0 && picture[1][1][2] == 255);
    return picture[1][6];
}

static void draws_into_a_target(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){.splat_limit = -1});
    MoteInstanceId square = spawn(world, "square.lua", (MoteSpawnDesc){0});
    run_frames(world, 1);
    EXPECT(memcmp(drawn_corner(world, NULL), (uint8_t[]){128, 128, 128, 255}, 4) == 0);
    EXPECT(drawn_corner(world, &(MotePictureDesc){.exposure = 2})[0] == 176);
    OK(mote_set_instance_visible(square, false));
    EXPECT(drawn_corner(world, NULL)[0] == 0);
    OK(mote_destroy_world(world));
}

static void loads_in_the_background_and_draws_smaller(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    size_t loading = 0;
    OK(mote_preload_in_background(world, "square.lua"));
    OK(mote_get_loading_count(world, &loading));
    EXPECT(loading == 1);
    while (loading > 0) {
        run_frames(world, 1);
        OK(mote_get_loading_count(world, &loading));
    }
    spawn(world, "square.lua", (MoteSpawnDesc){0});
    spawn(world, "square.lua", (MoteSpawnDesc){.position = {50, 0, 0}});
    run_frames(world, 4);

    Picture picture;
    MoteTargetId target;
    MoteWorldStats stats;
    OK(mote_make_target(world, &(MoteTargetDesc){.width = SIDE, .height = SIDE}, &target));
    GIVES(MOTE_ERROR_BAD_ARGUMENT, mote_draw(world, &CAMERA, &(MoteSurfaceDesc){.target = target, .resolution = 0.7}));
    OK(mote_clear_target(target, (MoteColor){0, 0, 0, 1}));
    OK(mote_draw(world, &CAMERA, &(MoteSurfaceDesc){.target = target, .resolution = 0.5}));
    OK(mote_read_target(target, NULL, &picture[0][0][0], sizeof picture));
    EXPECT(picture[1][6][0] == 128 && picture[1][3][0] > 0 && picture[1][3][0] < 128);
    OK(mote_get_stats(world, &stats));
    EXPECT(stats.visible_instances == 1);
    OK(mote_destroy_world(world));
}

static void lights_what_is_lit(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteLightId light;
    spawn(world, "lit.lua", (MoteSpawnDesc){0});
    run_frames(world, 1);
    MoteFixtureDesc red = {.kind = "ambient", .fields = MOTE_VALUES(mote_color("color", 1, 0, 0, 1))};
    OK(mote_add_light(world, &red, &light));
    EXPECT(memcmp(drawn_corner(world, NULL), (uint8_t[]){128, 0, 0}, 3) == 0);
    OK(mote_set_light(light, MOTE_VALUES(mote_color("color", 0, 1, 0, 1))));
    EXPECT(memcmp(drawn_corner(world, NULL), (uint8_t[]){0, 128, 0}, 3) == 0);
    OK(mote_add_light(world, &red, NULL));
    OK(mote_set_light_visible(light, false));
    EXPECT(memcmp(drawn_corner(world, NULL), (uint8_t[]){128, 0, 0}, 3) == 0);
    OK(mote_destroy_world(world));
}

static int functions_loaded;

static void *load_function(const char *name) {
    functions_loaded++;
    return (void *)eglGetProcAddress(name);
}

/* A first world finds a display, on which the game makes a context of its own. */
static EGLContext enter_own_context(void) {
    OK(mote_destroy_world(logging_world((MoteWorldDesc){0})));
    EGLContext context = create_game_context(eglGetCurrentDisplay(), NULL, usual_version());
    EXPECT(eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    EXPECT(load_gl());
    return context;
}

static GLuint make_framebuffer(void) {
    GLuint framebuffer, renderbuffers[2];
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(2, renderbuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT32F : GL_RGBA8, 2 * SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  renderbuffers[i]);
    }
    return framebuffer;
}

static uint8_t red_at(GLuint framebuffer, int x, int y) {
    uint8_t pixel[4];
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return pixel[0];
}

static void draws_with_the_games_context_and_matrices(void) {
    enter_own_context();
    MoteWorldId world = logging_world((MoteWorldDesc){.gl_loader = load_function});
    EXPECT(functions_loaded > 100);
    spawn(world, "square.lua", (MoteSpawnDesc){0});
    run_frames(world, 1);
    GLuint framebuffer = make_framebuffer();

    /* Reversed, and from 0 to 1: the square, 1 m away, has a depth of 0.75. */
    const float view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.5F, 0.5F, -1, 1};
    const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0.25F, 0, 0, 0, 1, 1};
    MoteCameraDesc camera = {.view = view, .projection = projection, .reversed_z = true, .zero_to_one = true};
    MoteSurfaceDesc right_half = {.framebuffer = framebuffer, .x = SIDE, .width = SIDE, .height = SIDE};
    for (int hidden = 0; hidden < 2; hidden++) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 0, 1});
        glClearBufferfv(GL_DEPTH, 0, (float[]){hidden ? 0.8F : 0.7F});
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        OK(mote_draw(world, &camera, &right_half));
        EXPECT(red_at(framebuffer, SIDE + 6, 6) == (hidden ? 0 : 128));
        EXPECT(red_at(framebuffer, SIDE + 1, 6) == 0 && red_at(framebuffer, 6, 6) == 0);
    }

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClearBufferfv(GL_DEPTH, 0, (float[]){1});
    glViewport(0, 0, SIDE, SIDE);
    OK(mote_draw(world, &CAMERA, NULL));
    EXPECT(red_at(framebuffer, 6, 6) == 128 && glGetError() == GL_NO_ERROR);
    OK(mote_destroy_world(world));
}

static void takes_a_view_in_doubles(void) {
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    MoteTargetId target;
    Picture picture;
    spawn(world, "square.lua", (MoteSpawnDesc){.position = {1e8 + 3, 0, 0}});
    run_frames(world, 1);
    const double view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1e8 - 2.5, 0.5, 0, 1};
    const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1};
    OK(mote_make_target(world, &(MoteTargetDesc){.width = SIDE, .height = SIDE}, &target));
    OK(mote_draw(world, &(MoteCameraDesc){.precise_view = view, .projection = projection},
                 &(MoteSurfaceDesc){.target = target}));
    OK(mote_read_target(target, NULL, &picture[0][0][0], sizeof picture));
    EXPECT(picture[1][6][0] == 128 && picture[1][1][0] == 0);
    OK(mote_destroy_world(world));
}

static void needs_its_context_to_be_current(void) {
    EGLContext context = enter_own_context();
    EGLDisplay display = eglGetCurrentDisplay();
    MoteWorldId world = logging_world((MoteWorldDesc){0});
    spawn(world, "square.lua", (MoteSpawnDesc){0});
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    GIVES(MOTE_ERROR_NO_OPENGL, mote_update(world, 0.1));
    GIVES(MOTE_ERROR_NO_OPENGL, mote_spawn(world, "steady.lua", NULL, NULL));
    OK(mote_destroy_world(world));
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    OK(mote_destroy_world(logging_world((MoteWorldDesc){0})));
}

const Case drawing_cases[] = {
    CASE(draws_into_a_target),
    CASE(loads_in_the_background_and_draws_smaller),
    CASE(lights_what_is_lit),
    CASE(draws_with_the_games_context_and_matrices),
    CASE(takes_a_view_in_doubles),
    CASE(needs_its_context_to_be_current),
    {0},
};
