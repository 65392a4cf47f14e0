#include "screenshot.h"
#include "opengl.h"
#include <SDL.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

typedef struct {
    const char *path;
    bool is_saved;
} Output;

// SDL opens a path that is in UTF-8 on any system. stb gives the whole file in one call.
static void write_file(void *context, void *bytes, int size) {
    Output *output = context;
    SDL_RWops *file = SDL_RWFromFile(output->path, "wb");
    if (!file) return;
    bool is_written = SDL_RWwrite(file, bytes, (size_t)size, 1) == 1;
    output->is_saved = SDL_RWclose(file) == 0 && is_written;
}

bool screenshot_save(int width, int height, const char *path) {
    Output output = {path, false};
    void *pixels = SDL_malloc((size_t)width * (size_t)height * 4);
    if (!pixels) return false;
    gl.ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    stbi_write_png_to_func(write_file, &output, width, height, 4, pixels, 0);
    SDL_free(pixels);
    return output.is_saved;
}
