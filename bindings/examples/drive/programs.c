#include "programs.h"
#include <SDL.h>
#include <stdio.h>

static char *read_shader(const char *folder, const char *name) {
    char path[4096];
    SDL_snprintf(path, sizeof path, "%s/shaders/%s", folder, name);
    char *text = SDL_LoadFile(path, NULL);
    if (!text) printf("error: cannot read %s\n", path);
    return text;
}

// Every shader starts with light.glsl.
static void attach_shader(GLuint program, GLenum stage, const char *folder, const char *name) {
    char *texts[] = {read_shader(folder, "light.glsl"), read_shader(folder, name)}, log[2048] = "";
    if (texts[0] && texts[1]) {
        GLuint shader = gl.CreateShader(stage);
        gl.ShaderSource(shader, 2, (const char **)texts, NULL);
        gl.CompileShader(shader);
        gl.GetShaderInfoLog(shader, sizeof log, NULL, log);
        if (*log) printf("%s: %s", name, log);
        gl.AttachShader(program, shader);
        gl.DeleteShader(shader);
    }
    SDL_free(texts[0]);
    SDL_free(texts[1]);
}

bool program_load(GLuint *program, const char *folder, const char *vertex, const char *fragment) {
    GLint is_linked = 0, shader_count = 0;
    *program = gl.CreateProgram();
    attach_shader(*program, GL_VERTEX_SHADER, folder, vertex);
    attach_shader(*program, GL_FRAGMENT_SHADER, folder, fragment);
    gl.LinkProgram(*program);
    gl.GetProgramiv(*program, GL_LINK_STATUS, &is_linked);
    gl.GetProgramiv(*program, GL_ATTACHED_SHADERS, &shader_count);
    if (is_linked && shader_count == 2) return true;
    printf("error: %s and %s do not link\n", vertex, fragment);
    return false;
}
