/* The textures that shadows are drawn into. A shadow map is one layer of each: the depth of opaque casters, and the
 * opacity shadow map of translucent casters, which shaders/render/casting.glsl describes. */
#pragma once

#include "runtime/gpu/render/render_context.h"

typedef struct PunctualLight PunctualLight;
typedef struct ShadowMap ShadowMap;
#include "shaders/layout/lighting.glsl"

/* All zeroes is none. */
typedef struct MoteShadowMaps {
    GLuint framebuffer, depths, opacity_maps;
    int side, count;
} MoteShadowMaps;

/* Opacity maps are made when they are first asked for, and then kept, since translucent casters come and go. */
MoteStatus mote_shadow_maps_fit(MoteGpu *gpu, MoteShadowMaps *maps, int side, int count, bool has_opacity_maps);
void mote_shadow_maps_free(MoteGpu *gpu, MoteShadowMaps *maps);

/* Clears a map for opaque casters. A drawing on the maps' framebuffer must have begun. */
void mote_shadow_map_open(const MoteShadowMaps *maps, int layer, bool is_directional);

/* Clears the opacity map of the shadow map that is open, and sends colour there from now on. */
void mote_shadow_map_open_opacity_map(const MoteShadowMaps *maps, int layer);
void mote_shadow_map_close(void);

/* For shaders/render/lighting.glsl. */
void mote_shadow_maps_bind(const MoteShadowMaps *maps);
