// Lights either side of a prop's surface. work.z: one of the SHADE_ values.
#include "layout/prop.glsl"
#include "library/color.glsl"
#include "render/fog.glsl"
#include "render/lighting.glsl"
#include "render/view.glsl"

layout(std140, binding = UNIFORM_PROP) uniform PropBlock { PropUniforms prop; };
uniform uvec3 work;

// Some files have normals that lie in their faces, and belong to neither side.
const float LEAST_COSINE = 0.05;

in vec3 from_eye;
in vec3 smooth_normal;

out vec4 color;

void main() {
    color = vec4(0.0);
    if (work.z == SHADE_NOTHING) return;

    // It points out of the side that is seen, however the triangle is wound or mirrored.
    vec3 facing = cross(dFdx(from_eye), dFdy(from_eye)) * view.handedness;
    float agreement = dot(smooth_normal, facing);
    bool inside = agreement < 0.0;
    // With no depth buffer, the back of a box or a sphere would be drawn over its front.
    if (inside && view.depth_test == 0u && (prop.shape == PROP_BOX || prop.shape == PROP_SPHERE)) discard;

    bool is_usable = abs(agreement) > LEAST_COSINE * length(smooth_normal) * length(facing);
    vec3 normal = normalize(is_usable ? (inside ? -smooth_normal : smooth_normal) : facing);
    vec3 light = prop.color * light_on(from_eye, normal, 0.0);
    color = vec4(work.z == SHADE_SRGB ? to_srgb(light) : light, 1.0);
    if (is_foggy()) color = fogged(color, through_fog(from_eye));
}
