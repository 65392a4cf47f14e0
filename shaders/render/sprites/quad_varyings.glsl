// What quads.vert gives quads.frag. Each first defines VARYING.
VARYING vec2 uv;
flat VARYING vec4 paint_color;
flat VARYING vec4 paint_frames;
flat VARYING vec2 paint_size;
#ifdef DEPTH_FADE
VARYING vec2 fading; // the distance ahead of the eye, and `depth_fade`
#endif
#if defined(LIT) && !defined(SPECKS)
VARYING vec3 lit_position;    // from the eye, in world axes
flat VARYING vec3 lit_across; // unit vectors along its width and its height
flat VARYING vec3 lit_along;
flat VARYING float lit_wrap;
#endif
