// Quads over the picture, as stb_easy_font writes them.
layout(std430, binding = 0) readonly buffer Corners { vec4 corners[]; };
uniform vec2 size;
uniform vec3 place; // x, y and scale

const int ORDER[6] = int[](0, 2, 1, 0, 3, 2);

void main() {
    vec2 at = place.xy + corners[gl_VertexID / 6 * 4 + ORDER[gl_VertexID % 6]].xy * place.z;
    gl_Position = vec4((at / size * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
