#include "render.h"
#include "models.h"
#include "opengl.h"
#include <SDL.h>
#include <stb_easy_font.h>
#include <stdio.h>
#include <string.h>

static struct {
    GLuint ground, shadows, solids, window, text;
    GLuint vertex_array, buffer, framebuffer, color, depth;
    int width, height;
} own;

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

static bool load_program(GLuint *program, const char *folder, const char *vertex, const char *fragment) {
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

// This state is set once. mote puts back whatever it changes.
bool render_start(const char *folder) {
    if (!opengl_load()) return false;
    gl.GenVertexArrays(1, &own.vertex_array);
    gl.BindVertexArray(own.vertex_array);
    gl.GenBuffers(1, &own.buffer);
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, own.buffer);
    gl.GenFramebuffers(1, &own.framebuffer);
    gl.GenTextures(1, &own.color);
    gl.GenTextures(1, &own.depth);
    gl.Enable(GL_CULL_FACE);
    return load_program(&own.ground, folder, "ground.vert", "ground.frag") &&
           load_program(&own.shadows, folder, "solid.vert", "ground.frag") &&
           load_program(&own.solids, folder, "solid.vert", "solid.frag") &&
           load_program(&own.window, folder, "window.vert", "window.frag") &&
           load_program(&own.text, folder, "text.vert", "text.frag");
}

bool render_is_software(void) { return strstr((const char *)gl.GetString(GL_RENDERER), "llvmpipe") != NULL; }

static void attach_texture(GLenum attachment, GLuint texture, GLint format, GLenum channels) {
    gl.BindTexture(GL_TEXTURE_2D, texture);
    gl.TexImage2D(GL_TEXTURE_2D, 0, format, own.width, own.height, 0, channels, GL_FLOAT, NULL);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.FramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
}

static void open_framebuffer(int width, int height) {
    gl.BindFramebuffer(GL_FRAMEBUFFER, own.framebuffer);
    if (width != own.width || height != own.height) {
        own.width = width;
        own.height = height;
        attach_texture(GL_DEPTH_ATTACHMENT, own.depth, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT);
        attach_texture(GL_COLOR_ATTACHMENT0, own.color, GL_RGBA16F, GL_RGBA);
    }
    gl.Viewport(0, 0, width, height);
    gl.Clear(GL_DEPTH_BUFFER_BIT);
    gl.Enable(GL_DEPTH_TEST);
}

static void use_lit(GLuint program, const Frame *frame, const Game *game) {
    const Car *car = &game->car;
    mat4s camera = glms_mat4_mul(frame->projection, frame->view);
    vec3s lights[LIGHT_COUNT][2];
    int light_count = 0;
    for (int i = 0; i < LIGHT_COUNT; i++) {
        Light light = game_light(game, i);
        if (light.intensity == 0) continue;
        lights[light_count][0] = light.position;
        lights[light_count++][1] = glms_vec3_scale(glms_vec3_mul(light.color, light.color), light.intensity);
    }

    gl.UseProgram(program);
    gl.UniformMatrix4fv(gl.GetUniformLocation(program, "camera"), 1, GL_FALSE, *camera.raw);
    gl.Uniform1i(gl.GetUniformLocation(program, "is_shadow"), program == own.shadows);
    gl.Uniform4f(gl.GetUniformLocation(program, "car"), car->position.x, car->position.z, -sinf(car->heading),
                 -cosf(car->heading));
    gl.Uniform1i(gl.GetUniformLocation(program, "light_count"), light_count);
    gl.Uniform3fv(gl.GetUniformLocation(program, "lights"), 2 * light_count, (const float *)lights);
}

Frame render_yard(const Game *game, int width, int height, bool is_hurried) {
    enum { SOLID_VERTICES = 8 * 9 };
    static Models models;
    Frame frame = {
        .view = glms_lookat(glms_vec3_add(game->focus, (vec3s){{0, 25, 14}}), game->focus, (vec3s){{0, 1, 0}}),
        .projection = glms_perspective(glm_rad(38), (float)width / (float)height, 5, 100),
        .width = width,
        .height = height,
        .samples = (render_is_software() && is_hurried) || height > 1200 ? 1 : 2,
    };
    models_build(&models, game);
    gl.BufferData(GL_SHADER_STORAGE_BUFFER, sizeof models.solids, models.solids, GL_STREAM_DRAW);
    open_framebuffer(width * frame.samples, height * frame.samples);

    use_lit(own.solids, &frame, game);
    gl.DrawArraysInstanced(GL_TRIANGLES, 0, SOLID_VERTICES, models.count);
    use_lit(own.shadows, &frame, game);
    gl.DrawArraysInstanced(GL_TRIANGLES, 0, SOLID_VERTICES, models.count);
    use_lit(own.ground, &frame, game);
    gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return frame;
}

void render_to_window(const Frame *frame) {
    gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl.Viewport(0, 0, frame->width, frame->height);
    gl.Disable(GL_DEPTH_TEST);
    gl.UseProgram(own.window);
    gl.Uniform1i(gl.GetUniformLocation(own.window, "samples"), frame->samples);
    gl.Uniform2f(gl.GetUniformLocation(own.window, "size"), (float)frame->width, (float)frame->height);
    gl.DrawArrays(GL_TRIANGLES, 0, 3);
}

void render_text(const Frame *frame, float x, float y, float scale, vec3s color, const char *text) {
    static vec4 corners[8192];
    char ascii[160] = ""; // the font has nothing else, and reads past its table for the rest
    for (size_t i = 0; text[i] && i < sizeof ascii - 1; i++)
        ascii[i] = (char)(text[i] >= ' ' && text[i] <= '~' ? text[i] : '?');
    int quad_count = stb_easy_font_print(0, 0, ascii, NULL, corners, sizeof corners);
    if (quad_count == 0) return;
    float unit = (float)frame->height / 360, pixels = fmaxf(1, roundf(scale * unit));
    gl.BufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)sizeof(vec4[4]) * quad_count, corners, GL_STREAM_DRAW);
    gl.UseProgram(own.text);
    gl.Uniform2f(gl.GetUniformLocation(own.text, "size"), (float)frame->width, (float)frame->height);
    vec3s place = {{roundf(x * unit), roundf((y < 0 ? 360 + y : y) * unit), pixels}};
    gl.Uniform3fv(gl.GetUniformLocation(own.text, "place"), 1, place.raw);
    gl.Uniform3fv(gl.GetUniformLocation(own.text, "color"), 1, color.raw);
    gl.DrawArraysInstanced(GL_TRIANGLES, 0, 6 * quad_count, 2);
}
