// What the GLSL of every shape may use.
#ifndef HAS_SHAPES
#define HAS_SHAPES

// A shape on a mesh sets these, for the particle that is being born: its place on the texture, from the top left, and
// the velocity of the surface there, in the emitter's frame.
vec2 birth_uv;
vec3 birth_velocity;

// A turn from 0 to 1, as `on_circle` takes it. That runs clockwise about +Y, so in 3D the arc is its last part. A whole
// arc gives `u` itself.
float within_arc(float u, float arc) {
    float share = arc < TAU ? max(arc, 0.0) / TAU : 1.0;
    return has(PLANE_XY) ? u * share : u * share + (1.0 - share);
}

#endif
