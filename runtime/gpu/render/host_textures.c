#include "runtime/gpu/render/host_textures.h"

#include <stdio.h>

#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/programs/programs.h"
#include "shaders/layout/host_texture.glsl"

static MoteStatus bind_flat(GLuint name) {
    if (!glIsTexture(name)) return MOTE_FAIL(MOTE_BAD_ARGUMENT, "%u is not a texture of this OpenGL context", name);
    mote_state_guard_set_errors_aside();
    mote_bind_texture(UNIT_HOST_TEXTURE, GL_TEXTURE_2D, name);
    if (glGetError() != GL_NO_ERROR) return MOTE_FAIL(MOTE_BAD_ARGUMENT, "texture %u is not a GL_TEXTURE_2D", name);
    return MOTE_OK;
}

/* OpenGL may give a deleted texture's name to the next one that is made. To tell them apart, a texture is marked by a
 * lower GL_TEXTURE_MIN_LOD than the default, which changes no picture. One that has another value already keeps it. */
enum { UNMARKED = -1000, MARKS = 30000 };

static GLint bound_mark(void) {
    GLint mark = UNMARKED;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, &mark);
    return mark;
}

static GLint mark_bound(void) {
    static uint32_t marked;
    if (bound_mark() != UNMARKED) return bound_mark();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_LOD, UNMARKED - 1 - (GLint)(marked++ % MARKS));
    /* A bindless texture refuses any change. */
    (void)glGetError();
    return bound_mark();
}

static MoteStatus make_room(MoteHostTextures *hosts, uint32_t number) {
    MOTE_TRY(MOTE_RESERVE(hosts->all, number));
    while (hosts->all.count < number) hosts->all.items[hosts->all.count++] = (MoteHostTexture){.version = 1};
    return MOTE_OK;
}

MoteStatus mote_host_texture_set(MoteGpu *gpu, MoteHostTextures *hosts, uint32_t number,
                                 MoteHostTextureOptions options) {
    MOTE_TRY(make_room(hosts, number));
    MoteHostTexture host = {.options = options, .version = hosts->all.items[number - 1].version + 1};
    if (options.name) {
        MOTE_TRY(bind_flat(options.name));
        MoteProgramDescription description = {.name = "render/reduced/cover", .fragment = "render/copy_host_texture"};
        MOTE_TRY(mote_program_acquire(gpu, description, &hosts->program));
        MOTE_TRY(mote_texture_learn_facts(gpu, hosts->program, options.name, &host.facts));
        host.mark = mark_bound();
    }
    hosts->all.items[number - 1] = host;
    return MOTE_OK;
}

/* With no texture to copy, each cell is one texel. */
static MoteStatus fit(MoteGpu *gpu, const MoteHostTexture *host, MoteTexture *copy) {
    return host->options.name
               ? mote_texture_resize(gpu, copy, host->facts.width, host->facts.height, host->facts.is_deep)
               : mote_texture_resize(gpu, copy, (int)copy->key.columns, (int)copy->key.rows, false);
}

MoteStatus mote_host_texture_prepare_copy(MoteGpu *gpu, MoteHostTextures *hosts, MoteTexture *copy) {
    MOTE_TRY(make_room(hosts, copy->key.host));
    return copy->version ? MOTE_OK : fit(gpu, &hosts->all.items[copy->key.host - 1], copy);
}

/* A normal map and a mask take the numbers that the texture stores, as they take a file's. */
static uint32_t flags_for(const MoteHostTexture *host, MoteTexelMeaning meaning) {
    MoteHostTextureOptions options = host->options;
    bool is_srgb =
        options.encoding == MOTE_ENCODING_AUTO ? !host->facts.holds_floats : options.encoding == MOTE_ENCODING_SRGB;
    uint32_t flags = (options.flips ? COPY_FLIPS : 0) | (options.is_premultiplied ? COPY_DIVIDES : 0);
    if (mote_texels_are_colors(meaning)) {
        flags |= is_srgb && !host->facts.is_decoded ? COPY_DECODES : 0;
        return flags | (meaning == MOTE_TEXELS_STRAIGHT || options.is_premultiplied ? COPY_MULTIPLIES : 0);
    }
    flags |= host->facts.is_decoded ? COPY_ENCODES : 0;
    return flags | (meaning == MOTE_TEXELS_BRIGHTNESS ? COPY_MULTIPLIES | COPY_BRIGHTNESS : 0);
}

static void bind_framebuffer(MoteGpu *gpu, MoteHostTextures *hosts, MoteCells cells) {
    if (!hosts->framebuffer) {
        glGenFramebuffers(1, &hosts->framebuffer);
        gpu->objects++;
    }
    mote_raster_prepare();
    mote_raster_set_zero_to_one(false);
    mote_raster_set_viewport(0, 0, cells.width, cells.height);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, hosts->framebuffer);
    mote_bind_vertex_array(gpu->vertex_array);
    mote_raster_set_blending(false);
    mote_raster_set_encoding(true);
}

/* With no `host`, which must otherwise be bound, it becomes white, or flat if it is a normal map. */
static void fill(MoteGpu *gpu, MoteHostTextures *hosts, const MoteHostTexture *host, const MoteTexture *copy) {
    static const float white[4] = {1, 1, 1, 1};
    static const float flat[4] = {0.5F, 0.5F, 1, 1};
    MoteCells cells = copy->cells;
    MoteTexelMeaning meaning = (MoteTexelMeaning)copy->key.meaning;
    bind_framebuffer(gpu, hosts, cells);
    if (host) glBindSampler(UNIT_HOST_TEXTURE, mote_gpu_plain_sampler(gpu));
    for (uint32_t cell = 0; cell < cells.columns * cells.rows; cell++) {
        glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, copy->name, 0, (GLint)cell);
        if (!host) {
            glClearBufferfv(GL_COLOR, 0, meaning == MOTE_TEXELS_DATA ? flat : white);
            continue;
        }
        size_t left = mote_cell_start(cell % cells.columns, host->facts.width, cells.columns);
        size_t top = mote_cell_start(cell / cells.columns, host->facts.height, cells.rows);
        mote_program_use(hosts->program, (MoteWork){(uint32_t)left, (uint32_t)top, flags_for(host, meaning)});
        glDrawArrays(GL_TRIANGLES, 0, 3);
        gpu->draws++;
    }
    /* An attached texture would keep its memory once it is deleted. */
    glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0, 0, 0);
    if (host) glBindSampler(UNIT_HOST_TEXTURE, 0);
    mote_texture_bind(copy, UNIT_SPRITES);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}

static void note_problem(MoteHostTexture *host, const char *start, const char *rest) {
    if (host->problem[0]) return;
    (void)snprintf(host->problem, sizeof host->problem, "%s%s", start, rest);
    host->is_untold = true;
}

/* The game may change the size and the format at any time. To ask on OpenGL ES would wait for the GPU in each draw. */
static bool bind_source(MoteGpu *gpu, const MoteHostTextures *hosts, MoteHostTexture *host) {
    if (!host->options.name || host->is_deleted) return false;
    host->is_deleted =
        bind_flat(host->options.name) != MOTE_OK || (bound_mark() != host->mark && bound_mark() <= UNMARKED);
    if (host->is_deleted) {
        note_problem(host, "has been deleted: ", "call set_texture with another, or with none, before deleting it");
        return false;
    }
    if (gpu->context.features.is_es) return true;
    if (mote_texture_learn_facts(gpu, hosts->program, host->options.name, &host->facts) == MOTE_OK) return true;
    note_problem(host, "cannot be read: ", mote_failure());
    return false;
}

static void refresh(MoteGpu *gpu, MoteHostTextures *hosts, MoteHostTexture *host, MoteTexture *copy) {
    bool is_bound = bind_source(gpu, hosts, host);
    bool is_unset = !host->options.name;
    bool fits = (is_bound || is_unset) && fit(gpu, host, copy) == MOTE_OK;
    if (!fits && is_bound) note_problem(host, "", mote_failure());
    if (fits || !copy->version) fill(gpu, hosts, fits && is_bound ? host : NULL, copy);
    /* The game may go on to draw into its texture, which no program must then have to sample. */
    mote_bind_texture(UNIT_HOST_TEXTURE, GL_TEXTURE_2D, 0);
    copy->version = host->version;
}

bool mote_host_textures_copy(MoteGpu *gpu, MoteHostTextures *hosts) {
    bool has_resized = false;
    for (MoteTexture *copy = gpu->textures; copy; copy = copy->next) {
        if (!copy->key.host) continue;
        MoteHostTexture *host = &hosts->all.items[copy->key.host - 1];
        if (copy->is_drawn && !host->options.name)
            note_problem(host, "has not been set: ", "the game calls set_texture");
        GLuint name = copy->name;
        if (copy->version != host->version || (copy->is_drawn && host->options.is_live && host->options.name))
            refresh(gpu, hosts, host, copy);
        has_resized |= copy->name != name;
        copy->is_drawn = false;
    }
    hosts->has_untold_resize |= has_resized;
    return has_resized;
}

void mote_host_textures_free(MoteGpu *gpu, MoteHostTextures *hosts) {
    if (hosts->framebuffer) glDeleteFramebuffers(1, &hosts->framebuffer);
    mote_program_release(gpu, hosts->program);
    MOTE_FREE(hosts->all);
}
