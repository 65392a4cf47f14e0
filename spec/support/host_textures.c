/* Textures that a host makes for itself. */
#include <math.h>

#include "spec/support/host_gl.h"

/* texture(width, height, format, numbers, name) gives an image to a new texture, or to the one of that name. There are
 * four numbers for each texel, from 0 to 1 unless the format holds floats. It keeps OpenGL's default filter, which asks
 * for mipmaps that it lacks. */
static int host_texture(lua_State *L) {
    static const char *const names[] = {"rgba8", "srgb8", "rgba16f", "integers", "array", NULL};
    static const GLint formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA16F, GL_RGBA32UI, GL_NONE};
    int width = (int)luaL_checkinteger(L, 1);
    int height = (int)luaL_checkinteger(L, 2);
    GLint format = formats[luaL_checkoption(L, 3, NULL, names)];
    size_t count = 4 * (size_t)width * (size_t)height;
    float *numbers = lua_newuserdatauv(L, count * sizeof *numbers, 0);
    lua_insert(L, 1);
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_geti(L, 5, (lua_Integer)i + 1);
        numbers[i] = (float)lua_tonumber(L, -1);
    }
    GLuint name = (GLuint)luaL_optinteger(L, 6, 0);
    if (!name) glGenTextures(1, &name);
    GLenum target = format ? GL_TEXTURE_2D : GL_TEXTURE_2D_ARRAY;
    glBindTexture(target, name);
    bool holds_integers = format == GL_RGBA32UI;
    bool holds_bytes = is_es() && (format == GL_RGBA8 || format == GL_SRGB8_ALPHA8);
    for (size_t i = 0; holds_bytes && i < count; i++)
        ((GLubyte *)numbers)[i] = (GLubyte)lroundf(numbers[i] * UINT8_MAX);
    GLenum type = holds_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT;
    if (format) {
        glTexImage2D(target, 0, format, width, height, 0, holds_integers ? GL_RGBA_INTEGER : GL_RGBA,
                     holds_integers ? GL_UNSIGNED_INT : type, numbers);
    }
    glBindTexture(target, 0);
    lua_pushinteger(L, name);
    return 1;
}

static int host_delete_texture(lua_State *L) {
    glDeleteTextures(1, &(GLuint){(GLuint)luaL_checkinteger(L, 1)});
    return 0;
}

const luaL_Reg texture_functions[] = {{"texture", host_texture}, {"delete_texture", host_delete_texture}, {NULL, NULL}};
