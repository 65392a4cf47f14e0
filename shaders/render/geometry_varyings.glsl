// What the vertex shaders of trails, ribbons and meshes give their fragment shaders. Each first defines VARYING.
VARYING vec2 uv; // as in `shade`
VARYING vec4 material_color;
flat VARYING vec3 material_frames;
VARYING vec3 surface_position; // from the eye, in world axes
VARYING vec3 surface_normal;   // in world axes, of any length
flat VARYING vec2 fades;       // `depth_fade` and `near_fade`
flat VARYING float lit_wrap;
