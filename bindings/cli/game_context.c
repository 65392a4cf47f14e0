#include "bindings/cli/game_context.h"

#include "runtime/gpu/gl/driver/texture_storage.h"
#include "runtime/os/gl_context.h"

enum { GAME_BLOCKS = 4, BLOCK_BYTES = 256 };

static GLuint attach_texture(GLenum attachment, GLenum format, int width, int height) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    mote_allocate_texture(format, width, height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

static void push_framebuffer(lua_State *L, int width, int height) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_texture(GL_COLOR_ATTACHMENT0, GL_RGBA16F, width, height);
    lua_pushinteger(L, framebuffer);
    lua_pushinteger(L, attach_texture(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, width, height));
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* What a pass of opaque models leaves behind. */
static void set_state(void) {
    GLuint name = 0;
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glGenBuffers(1, &name);
    glBindBuffer(GL_UNIFORM_BUFFER, name);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)GAME_BLOCKS * BLOCK_BYTES, NULL, GL_DYNAMIC_DRAW);
    for (GLuint i = 0; i < GAME_BLOCKS; i++) {
        glBindBufferRange(GL_UNIFORM_BUFFER, i, name, (GLintptr)i * BLOCK_BYTES, BLOCK_BYTES);
        if (glDispatchCompute)
            glBindBufferRange(GL_SHADER_STORAGE_BUFFER, i, name, (GLintptr)i * BLOCK_BYTES, BLOCK_BYTES);
    }
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
}

typedef struct Game {
    lua_State *L;
    int width, height;
    int status;
} Game;

static void play(void *user) {
    Game *game = user;
    push_framebuffer(game->L, game->width, game->height);
    set_state();
    game->status = lua_pcall(game->L, 2, LUA_MULTRET, 0);
}

int in_game_context(lua_State *L) {
    Game game = {.L = L, .width = (int)luaL_checkinteger(L, 1), .height = (int)luaL_checkinteger(L, 2)};
    lua_settop(L, 3);
    if (!mote_os_with_new_context(play, &game)) return raise_message(L, "this driver gives no second OpenGL context");
    return game.status == LUA_OK ? lua_gettop(L) - 2 : lua_error(L);
}
