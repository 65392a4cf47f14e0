// The triangles of the editor's interface. work: the picture's width and height, and whether the texture holds linear
// light.
uniform uvec3 work;

layout(location = 0) in vec4 place; // in pixels, and then in the texture
layout(location = 1) in vec4 paint;

out vec2 uv;
out vec4 tint;
flat out uint is_light;

void main() {
    vec2 corner = place.xy / vec2(work.xy);
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
    uv = place.zw;
    tint = paint;
    is_light = work.z;
}
