#include "runtime/gpu/render/shadow_maps.h"

#include "runtime/gpu/gl/driver/texture_storage.h"
#include "runtime/gpu/gl/raster.h"
#include "runtime/gpu/gl/target.h"

enum { DEPTH_BYTES = 4, OPACITY_MAP_BYTES = 8, LARGEST_HALF = 65504 };

static size_t texels(const MoteShadowMaps *maps) {
    return (size_t)maps->side * (size_t)maps->side * (size_t)maps->count;
}

static void bind_array(GLenum unit, GLuint texture) { mote_bind_texture(unit, GL_TEXTURE_2D_ARRAY, texture); }

static void free_array(MoteGpu *gpu, GLuint *texture, size_t bytes) {
    if (!*texture) return;
    glDeleteTextures(1, texture);
    *texture = 0;
    gpu->bytes -= bytes;
    gpu->objects--;
}

static MoteStatus make_array(MoteGpu *gpu, const MoteShadowMaps *maps, bool is_depth, GLuint *texture) {
    size_t bytes = texels(maps) * (is_depth ? DEPTH_BYTES : OPACITY_MAP_BYTES);
    MOTE_TRY(mote_gpu_afford(gpu, (double)bytes));
    mote_state_guard_set_errors_aside();
    glGenTextures(1, texture);
    gpu->bytes += bytes;
    gpu->objects++;
    bind_array(is_depth ? UNIT_SHADOW_DEPTH : UNIT_SHADOW_OPACITY_MAP, *texture);
    mote_allocate_texture_array(is_depth ? GL_DEPTH_COMPONENT32F : GL_RGBA16F, 1, maps->side, maps->side, maps->count);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (is_depth) glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    MoteStatus status = mote_gpu_check_allocation(bytes);
    if (status != MOTE_OK) free_array(gpu, texture, bytes);
    return status;
}

void mote_shadow_maps_free(MoteGpu *gpu, MoteShadowMaps *maps) {
    free_array(gpu, &maps->depths, texels(maps) * DEPTH_BYTES);
    free_array(gpu, &maps->opacity_maps, texels(maps) * OPACITY_MAP_BYTES);
    if (maps->framebuffer) {
        glDeleteFramebuffers(1, &maps->framebuffer);
        gpu->objects--;
    }
    *maps = (MoteShadowMaps){0};
}

MoteStatus mote_shadow_maps_fit(MoteGpu *gpu, MoteShadowMaps *maps, int side, int count, bool has_opacity_maps) {
    if (maps->side != side || maps->count != count) {
        mote_shadow_maps_free(gpu, maps);
        *maps = (MoteShadowMaps){.side = side, .count = count};
        glGenFramebuffers(1, &maps->framebuffer);
        gpu->objects++;
    }
    if (!maps->depths) MOTE_TRY(make_array(gpu, maps, true, &maps->depths));
    return has_opacity_maps && !maps->opacity_maps ? make_array(gpu, maps, false, &maps->opacity_maps) : MOTE_OK;
}

void mote_shadow_map_open(const MoteShadowMaps *maps, int layer, bool is_directional) {
    /* A caster's program may also be one that reads shadows, and must not have its own target to sample. */
    mote_shadow_maps_bind(&(MoteShadowMaps){0});
    /* What lies between a directional light and its map is pressed onto the near plane, and still casts. */
    mote_raster_set_depth_clamp(is_directional);
    glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, maps->depths, 0, layer);
    glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0, 0, 0);
    mote_framebuffer_drop_color(maps->framebuffer);
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, (float[]){1});
    glDepthMask(GL_FALSE);
}

void mote_shadow_map_open_opacity_map(const MoteShadowMaps *maps, int layer) {
    glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, maps->opacity_maps, 0, layer);
    glDrawBuffers(1, &(GLenum){GL_COLOR_ATTACHMENT0});
    glClearBufferfv(GL_COLOR, 0, (float[]){-LARGEST_HALF, -LARGEST_HALF, 0, 0});
    mote_raster_set_blend_equations(GL_MAX, GL_FUNC_ADD);
}

void mote_shadow_map_close(void) {
    mote_raster_set_blend_equations(GL_FUNC_ADD, GL_FUNC_ADD);
    mote_raster_set_depth_clamp(false);
}

void mote_shadow_maps_bind(const MoteShadowMaps *maps) {
    bind_array(UNIT_SHADOW_DEPTH, maps->depths);
    bind_array(UNIT_SHADOW_OPACITY_MAP, maps->opacity_maps);
}
