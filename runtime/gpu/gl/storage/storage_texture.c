#include "runtime/gpu/gl/storage/storage_texture.h"

#include <string.h>

#include "runtime/gpu/gl/driver/texture_storage.h"
#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/gl/transfers.h"

enum { TEXEL_BYTES = 16, WIDTH = MOTE_STORAGE_WIDTH };

_Static_assert(WIDTH == 1 << STORAGE_WIDTH_BITS, "shaders know the width");

static _Thread_local bool was_drawn_into;

typedef struct Rectangle {
    GLint x, y;
    GLsizei width, height;
} Rectangle;

static size_t texels_in(size_t bytes) { return (bytes + TEXEL_BYTES - 1) / TEXEL_BYTES; }
static size_t area_of(Rectangle rectangle) { return (size_t)rectangle.width * (size_t)rectangle.height; }

/* The first of the three rectangles, at most, that cover a run of texels. */
static Rectangle start_of(size_t first, size_t count) {
    Rectangle start = {(GLint)(first % WIDTH), (GLint)(first / WIDTH), 0, 1};
    start.width = (GLsizei)MOTE_MIN(count, WIDTH - first % WIDTH);
    if (start.width == WIDTH) start.height = (GLsizei)(count / WIDTH);
    return start;
}

size_t mote_storage_bytes(size_t bytes) {
    size_t texels = texels_in(bytes);
    return (texels > WIDTH ? (texels + WIDTH - 1) / WIDTH * WIDTH : texels) * TEXEL_BYTES;
}

uint32_t mote_storage_rows(const MoteBuffer *buffer) {
    return (uint32_t)MOTE_MAX((texels_in(buffer->bytes) + WIDTH - 1) / WIDTH, 1U);
}

int mote_storage_side(int texels) {
    const MoteContext *context = mote_context_entered();
    bool is_padded = context->software && (texels & (texels - 1)) == 0 && texels < context->texture_size;
    return is_padded ? MOTE_MAX(texels + 1, 3) : texels;
}

static void bind_to_change(const MoteBuffer *buffer) { mote_bind_texture(UNIT_OUTPUTS, GL_TEXTURE_2D, buffer->name); }

/* It is attached through the binding for reading, so that a draw in progress keeps its surface. */
MoteBuffer mote_storage_create(size_t bytes, GLenum format) {
    MoteBuffer made = {.bytes = bytes};
    glGenTextures(1, &made.name);
    bind_to_change(&made);
    mote_allocate_texture(format, mote_storage_side(start_of(0, MOTE_MAX(texels_in(bytes), 1U)).width),
                          mote_storage_side((int)mote_storage_rows(&made)));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glGenFramebuffers(1, &made.framebuffer);
    mote_bind_framebuffer(GL_READ_FRAMEBUFFER, made.framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, made.name, 0);
    return made;
}

void mote_storage_delete(const MoteBuffer *buffer) {
    glDeleteFramebuffers(1, &buffer->framebuffer);
    glDeleteTextures(1, &buffer->name);
}

static void write_texels(size_t first, const char *data, size_t count) {
    for (size_t done = 0; done < count;) {
        Rectangle part = start_of(first + done, count - done);
        glTexSubImage2D(GL_TEXTURE_2D, 0, part.x, part.y, part.width, part.height, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                        data + done * TEXEL_BYTES);
        done += area_of(part);
    }
}

void mote_storage_write(const MoteBuffer *buffer, size_t offset, const void *data, size_t bytes) {
    size_t whole = bytes / TEXEL_BYTES;
    uint32_t last[4] = {0};
    memcpy(last, (const char *)data + whole * TEXEL_BYTES, bytes % TEXEL_BYTES);
    bind_to_change(buffer);
    mote_transfers_prepare_uploads();
    write_texels(offset / TEXEL_BYTES, data, whole);
    write_texels(offset / TEXEL_BYTES + whole, (const char *)last, texels_in(bytes) - whole);
}

static void copy_apart(const MoteBuffer *from, size_t from_offset, const MoteBuffer *to, size_t to_offset,
                       size_t bytes) {
    mote_bind_framebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    mote_storage_draw_into(to->framebuffer, WIDTH, mote_storage_rows(to));
    for (size_t done = 0, count = texels_in(bytes); done < count;) {
        Rectangle source = start_of(from_offset / TEXEL_BYTES + done, count - done);
        Rectangle part = start_of(to_offset / TEXEL_BYTES + done, count - done);
        part.width = MOTE_MIN(part.width, source.width);
        part.height = MOTE_MIN(part.height, source.height);
        glBlitFramebuffer(source.x, source.y, source.x + part.width, source.y + part.height, part.x, part.y,
                          part.x + part.width, part.y + part.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        done += area_of(part);
    }
}

/* WebGL copies no part of a texture to another part of it. */
void mote_storage_copy(const MoteBuffer *from, size_t from_offset, const MoteBuffer *to, size_t to_offset,
                       size_t bytes) {
    if (from->name != to->name) {
        copy_apart(from, from_offset, to, to_offset, bytes);
        return;
    }
    MoteBuffer between = mote_storage_create(bytes, GL_RGBA32UI);
    copy_apart(from, from_offset, &between, 0, bytes);
    copy_apart(&between, 0, to, to_offset, bytes);
    mote_storage_delete(&between);
}

void mote_storage_zero(const MoteBuffer *buffer, size_t offset, size_t bytes) {
    mote_storage_draw_into(buffer->framebuffer, WIDTH, mote_storage_rows(buffer));
    glEnable(GL_SCISSOR_TEST);
    for (size_t first = texels_in(offset), end = texels_in(offset + bytes); first < end;) {
        Rectangle part = start_of(first, end - first);
        glScissor(part.x, part.y, part.width, part.height);
        glClearBufferuiv(GL_COLOR, 0, (GLuint[4]){0});
        first += area_of(part);
    }
    glDisable(GL_SCISSOR_TEST);
}

/* `place` is an address, or an offset into the buffer that is bound for pixels. */
static void read_texels(size_t first, uintptr_t place, size_t count) {
    for (size_t done = 0; done < count;) {
        Rectangle part = start_of(first + done, count - done);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer. */
        void *pixels = (void *)(place + done * TEXEL_BYTES);
        glReadPixels(part.x, part.y, part.width, part.height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, pixels);
        done += area_of(part);
    }
}

void mote_storage_read(const MoteBuffer *buffer, size_t offset, void *data, size_t bytes) {
    size_t whole = bytes / TEXEL_BYTES;
    uint32_t last[4] = {0};
    mote_bind_framebuffer(GL_READ_FRAMEBUFFER, buffer->framebuffer);
    mote_transfers_prepare_downloads();
    read_texels(offset / TEXEL_BYTES, (uintptr_t)data, whole);
    read_texels(offset / TEXEL_BYTES + whole, (uintptr_t)last, texels_in(bytes) - whole);
    memcpy((char *)data + whole * TEXEL_BYTES, last, bytes % TEXEL_BYTES);
}

void mote_storage_pack(const MoteBuffer *from, const MoteBuffer *to, size_t to_offset, size_t bytes) {
    mote_bind_framebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    mote_transfers_prepare_downloads();
    mote_bind_buffer(GL_PIXEL_PACK_BUFFER, to->name);
    read_texels(0, to_offset, texels_in(bytes));
    mote_bind_buffer(GL_PIXEL_PACK_BUFFER, 0);
}

void mote_storage_draw_into(GLuint framebuffer, uint32_t width, uint32_t height) {
    /* With several draws in flight, llvmpipe can let a vertex shader read a texture that one of them has yet to write.
     */
    if (mote_context_entered()->software) glFinish();
    mote_raster_prepare();
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    mote_raster_set_viewport(0, 0, (int)width, (int)height);
    mote_raster_set_blending(false);
    mote_raster_set_zero_to_one(false);
    was_drawn_into = true;
}

bool mote_storage_was_drawn_into(void) {
    bool was = was_drawn_into;
    was_drawn_into = false;
    return was;
}
