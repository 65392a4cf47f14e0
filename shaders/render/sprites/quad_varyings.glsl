// What quads.vert gives quads.frag. Each first defines VARYING.
VARYING vec2 uv;
flat VARYING vec4 material_color;
flat VARYING vec4 material_frames;
flat VARYING vec2 material_size;
#ifdef DEPTH_FADE
VARYING vec2 fading; // the distance ahead of the eye, and `depth_fade`
#endif
#if defined(LIT) && !defined(LIT_PER_PARTICLE)
VARYING vec3 lit_position;    // from the eye, in world axes
flat VARYING vec3 lit_across; // unit vectors along its width and its height
flat VARYING vec3 lit_along;
flat VARYING float lit_wrap;
#endif
