// What every vertex shader of particles gives shading.glsl. Each first defines VARYING and FLAT.
VARYING vec3 place; // `uv` as in `shade`, and the distance ahead of the eye
VARYING vec4 material_color;
FLAT VARYING vec4 material_frames;
FLAT VARYING vec4 size_and_fades; // the size in pixels, of a sprite on the screen; `depth_fade` and `near_fade`
FLAT VARYING uint material_style;
#ifdef HAS_SURFACE
VARYING vec3 surface_position;    // from the eye, in world axes
VARYING vec3 surface_normal;      // of any length; for a sprite, a unit vector along its width
FLAT VARYING vec4 along_and_wrap; // for a sprite, a unit vector along its height; and `light_wrap`
#endif
#ifdef MATERIALS
FLAT VARYING uint material_address; // among what is staged
VARYING vec2 material_shares;       // on a strip, the share that shows; on a ribbon, that of the older particle
#ifdef DRAWS_MESHES
FLAT VARYING float hidden_side; // -1 for its back, 1 for its front, or 0
#endif
#endif
