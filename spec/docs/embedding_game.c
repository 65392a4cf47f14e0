/* Calls the examples of docs/embedding.md, which the build puts in examples.inc. */
#undef NDEBUG
#include <assert.h>
#include <mote.h>

#include "examples.inc"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <lualib.h>

static uint64_t particles_after(MoteWorldId world, double seconds) {
    MoteWorldStats stats;
    mote_advance(world, seconds);
    mote_sync(world);
    mote_get_stats(world, &stats);
    return stats.particles;
}

static void bind_a_framebuffer(void) {
    GLuint framebuffer, color;
    gladLoadGL(eglGetProcAddress);
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &color);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, color);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 8, 8);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    glViewport(0, 0, 8, 8);
}

int main(void) {
    static const float view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1};
    static const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.1F, 0, 0, 0, 0, 1};
    Game game = {.health = 100};
    MoteWorldStats stats;
    start(&game, NULL);
    furnish(&game);
    listen_for_burns(&game);
    crash(&game, (MoteVector){20, 0, 0});
    for (int frame = 0; frame < 10; frame++) step(&game, (MoteVector){frame * 0.01, 0, 0}, 0.1, 105, 0.05);
    take_damage(&game);
    assert(game.health == 95);

    load_mods(&game);
    assert(game.health == 97);

    save_and_load(&game);
    step(&game, (MoteVector){0.1, 0, 0}, 0.1, 0, 0.05);
    assert(particles_after(game.world, 0) == 52);
    bind_a_framebuffer();
    draw(&game, view, projection);
    mote_get_stats(game.world, &stats);
    assert(stats.draws > 0);

    static const float corners[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    static const float weights[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    MoteMeshDesc character = {corners, 3, (const uint32_t[]){0, 1, 2}, 1, .joints = (const uint16_t[12]){0}, weights};
    pose(set_alight(&game, &character), view, 1);
    assert(particles_after(game.world, 0.05) == 52 + 7);

    GLuint mirror;
    glGenTextures(1, &mirror);
    glBindTexture(GL_TEXTURE_2D, mirror);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 1, 1);
    match_renderer(&game, mirror);
    own_user_data(&game);
    shoot(&game, 5);
    open_menu(&game);
    assert(particles_after(game.world, 0.05) == 52 + 7 + 3);
    draw_group(&game, "ui", &(MoteCameraDesc){0});
    mote_get_stats(game.world, &stats);
    assert(stats.visible_instances == 1);
    change_level(&game, "effects/exhaust.lua", "effects/glitter.lua");
    assert(particles_after(game.world, 0.05) == 0);
    mote_destroy_world(game.world);

    MoteWorldId packed = make_packed_world();
    assert(particles_after(packed, 0.505) == 50);
    mote_destroy_world(packed);

    MoteInstanceId welder;
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    mote_find_instance(make_scripted_world(L), "welder", &welder);
    lua_close(L);
    (void)fputs(mote_last_error(), stderr);
    return 0;
}
