// Turns a particle into a sprite. One that is ORIENTED lies in the world, and any other on the screen.
#include "render/look.glsl"
#ifdef LIT_PER_PARTICLE
#include "render/lighting.glsl"
#endif

// It must fit PREPASS_SPRITE_BYTES.
struct Sprite {
    vec3 position;  // from the eye, in world axes
    float distance; // ahead of it
    float age;
    float depth_fade;
    float wrap;
    MaterialInputs material;
#ifdef ORIENTED
    vec3 across; // its whole width
    vec3 along;  // and height
#else
    vec2 center; // in pixels, from the bottom left
    vec2 right;  // the direction of its width
    float depth; // from 0 to 1
#endif
};

#ifdef ORIENTED
#include "render/sprites/oriented.glsl"
#else
#include "render/sprites/billboard.glsl"
#endif

// False if nothing of the particle shows. Any NaN fails one of the tests.
bool make_sprite(inout Particle p, Row row, Placement placement, out Sprite s) {
    Look look = draw_look(p, row, placement.base);
    s.position = (placement.to_eye * vec4(p.position, 1.0)).xyz;
    s.distance = dot(s.position, view.forward);
    s.age = p.age;
    s.wrap = light_wrap(row);
    s.depth_fade = look.depth_fade;
    s.material.frames = vec4(look.frames, 0.0);
    placement.fade = shrink(look, presence(look, placement.fade, s.distance));
    bool shows = shape_sprite(p, row, placement, look, s);
#if defined(LIT_PER_PARTICLE) && defined(GAMMA_SPACE_TARGET)
    if (shows) s.material.color.rgb *= to_srgb(light_at(s.position));
#elif defined(LIT_PER_PARTICLE)
    if (shows) s.material.color.rgb *= light_at(s.position);
#endif
    return shows && dot(s.material.color, vec4(1.0)) > 0.0;
}

bool load_sprite(Source source, uint slot, Row row, Placement placement, out Sprite s) {
    Particle p;
    bool lives = read_particle(source, slot, row, p) && slot < source.page.filled;
#ifdef HAS_CODE
    if (!lives) return false;
#endif
    bool shows = make_sprite(p, row, placement, s);
#ifdef HAS_COUNTS
    report_fault(p);
#endif
    return lives && shows && !p.killed;
}
