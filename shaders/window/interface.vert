// The triangles of the editor's interface. work: the picture's width and height in 16 bits each, the first vertex,
// and whether the texture holds linear light.
uniform uvec3 work;

struct Vertex {
    float x, y, u, v;
    uint color;
};

layout(std430, binding = BINDING_LISTS) readonly buffer Vertices { Vertex vertices[]; };
layout(std430, binding = BINDING_JOBS) readonly buffer Indices { uint index_pairs[]; };

out vec2 uv;
out vec4 tint;
flat out uint is_light;

void main() {
    Vertex vertex = vertices[work.y + bitfieldExtract(index_pairs[gl_VertexID >> 1], (gl_VertexID & 1) * 16, 16)];
    vec2 corner = vec2(vertex.x, vertex.y) / vec2(work.x & 0xffffu, work.x >> 16);
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
    uv = vec2(vertex.u, vertex.v);
    tint = unpackUnorm4x8(vertex.color);
    is_light = work.z;
}
