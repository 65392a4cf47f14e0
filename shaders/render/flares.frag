// Shades a pixel of a flare's glow or of one of its ghosts.
#include <sprite>
#include "render/coverage.glsl"

in vec2 uv;
flat in vec4 material_color;
flat in vec4 material_frames;
flat in vec2 material_size;
flat in int ghost_shape;

out vec4 color;

const int SOFT = 0, DISC = 1, RING = 2, HEXAGON = 3;

float ghost_coverage(vec2 at) {
    float reach = ghost_shape == HEXAGON ? max(abs(at.y) * 1.1547005, abs(at.x) + abs(at.y) * 0.5773503) : length(at);
    float falling = max(1.0 - reach * reach, 0.0), rim = 1.0 - smoothstep(0.9, 1.0, reach);
    if (ghost_shape == SOFT) return falling * falling;
    return ghost_shape == RING ? rim * smoothstep(0.7, 0.92, reach) : rim;
}

void main() {
    color = ghost_shape < 0 ? shade(MaterialInputs(material_color, material_frames, material_size), uv)
                            : material_color * ghost_coverage(2.0 * uv);
}
