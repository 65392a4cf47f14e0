#define GL_GLEXT_PROTOTYPES
#include "render.h"
#include "models.h"
#include <SDL.h>
#include <SDL_opengl.h>
#include <stb_easy_font.h>
#include <stb_image_write.h>
#include <stdio.h>

static struct {
    GLuint ground, shadows, solids, window, text;
    GLuint vertex_array, buffer, framebuffer, color, depth;
    int width, height;
} gl;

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
        GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 2, (const char **)texts, NULL);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        if (*log) printf("%s: %s", name, log);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    SDL_free(texts[0]);
    SDL_free(texts[1]);
}

static bool load_program(GLuint *program, const char *folder, const char *vertex, const char *fragment) {
    GLint is_linked = 0, shader_count = 0;
    *program = glCreateProgram();
    attach_shader(*program, GL_VERTEX_SHADER, folder, vertex);
    attach_shader(*program, GL_FRAGMENT_SHADER, folder, fragment);
    glLinkProgram(*program);
    glGetProgramiv(*program, GL_LINK_STATUS, &is_linked);
    glGetProgramiv(*program, GL_ATTACHED_SHADERS, &shader_count);
    if (is_linked && shader_count == 2) return true;
    printf("error: %s and %s do not link\n", vertex, fragment);
    return false;
}

// This state is set once. mote puts back whatever it changes.
bool render_start(const char *folder) {
    glGenVertexArrays(1, &gl.vertex_array);
    glBindVertexArray(gl.vertex_array);
    glGenBuffers(1, &gl.buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, gl.buffer);
    glGenFramebuffers(1, &gl.framebuffer);
    glGenTextures(1, &gl.color);
    glGenTextures(1, &gl.depth);
    glEnable(GL_CULL_FACE);
    return load_program(&gl.ground, folder, "ground.vert", "ground.frag") &&
           load_program(&gl.shadows, folder, "solid.vert", "ground.frag") &&
           load_program(&gl.solids, folder, "solid.vert", "solid.frag") &&
           load_program(&gl.window, folder, "window.vert", "window.frag") &&
           load_program(&gl.text, folder, "text.vert", "text.frag");
}

bool render_is_software(void) { return strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL; }

static void attach_texture(GLenum attachment, GLuint texture, GLint format, GLenum channels) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, gl.width, gl.height, 0, channels, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glFramebufferTexture(GL_FRAMEBUFFER, attachment, texture, 0);
}

static void open_framebuffer(int width, int height) {
    glBindFramebuffer(GL_FRAMEBUFFER, gl.framebuffer);
    if (width != gl.width || height != gl.height) {
        gl.width = width;
        gl.height = height;
        attach_texture(GL_DEPTH_ATTACHMENT, gl.depth, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT);
        attach_texture(GL_COLOR_ATTACHMENT0, gl.color, GL_RGBA16F, GL_RGBA);
    }
    glViewport(0, 0, width, height);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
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

    glUseProgram(program);
    glUniformMatrix4fv(glGetUniformLocation(program, "camera"), 1, GL_FALSE, *camera.raw);
    glUniform1i(glGetUniformLocation(program, "is_shadow"), program == gl.shadows);
    glUniform4f(glGetUniformLocation(program, "car"), car->position.x, car->position.z, -sinf(car->heading),
                -cosf(car->heading));
    glUniform1i(glGetUniformLocation(program, "light_count"), light_count);
    glUniform3fv(glGetUniformLocation(program, "lights"), 2 * light_count, (const float *)lights);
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
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof models.solids, models.solids, GL_STREAM_DRAW);
    open_framebuffer(width * frame.samples, height * frame.samples);

    use_lit(gl.solids, &frame, game);
    glDrawArraysInstanced(GL_TRIANGLES, 0, SOLID_VERTICES, models.count);
    use_lit(gl.shadows, &frame, game);
    glDrawArraysInstanced(GL_TRIANGLES, 0, SOLID_VERTICES, models.count);
    use_lit(gl.ground, &frame, game);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return frame;
}

void render_to_window(const Frame *frame) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, frame->width, frame->height);
    glDisable(GL_DEPTH_TEST);
    glUseProgram(gl.window);
    glUniform1i(glGetUniformLocation(gl.window, "samples"), frame->samples);
    glUniform2f(glGetUniformLocation(gl.window, "size"), (float)frame->width, (float)frame->height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void render_text(const Frame *frame, float x, float y, float scale, vec3s color, const char *text) {
    static vec4 corners[8192];
    char ascii[160] = ""; // the font has nothing else, and reads past its table for the rest
    for (size_t i = 0; text[i] && i < sizeof ascii - 1; i++)
        ascii[i] = (char)(text[i] >= ' ' && text[i] <= '~' ? text[i] : '?');
    int quad_count = stb_easy_font_print(0, 0, ascii, NULL, corners, sizeof corners);
    if (quad_count == 0) return;
    float unit = (float)frame->height / 360, pixels = fmaxf(1, roundf(scale * unit));
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)sizeof(vec4[4]) * quad_count, corners, GL_STREAM_DRAW);
    glUseProgram(gl.text);
    glUniform2f(glGetUniformLocation(gl.text, "size"), (float)frame->width, (float)frame->height);
    glUniform3f(glGetUniformLocation(gl.text, "place"), roundf(x * unit), roundf((y < 0 ? 360 + y : y) * unit), pixels);
    glUniform3fv(glGetUniformLocation(gl.text, "color"), 1, color.raw);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * quad_count, 2);
}

bool render_save(const Frame *frame, const char *path) {
    void *pixels = SDL_malloc((size_t)frame->width * (size_t)frame->height * 4);
    if (!pixels) return false;
    glReadPixels(0, 0, frame->width, frame->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    bool is_saved = stbi_write_png(path, frame->width, frame->height, 4, pixels, 0);
    SDL_free(pixels);
    return is_saved;
}
