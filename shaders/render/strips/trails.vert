// Draws a chunk's trails, each as a triangle strip and an instance.
#include "render/view.glsl"
#define VARYING out
#include "render/strips/strip_vertex.glsl"
#define PREPASS_TYPE StripVertex
#define PREPASS_ACCESS readonly
#include "render/prepass_buffer.glsl"

void main() {
    uint first = uint(gl_InstanceID) * prepass_chunk.corners;
    StripVertex vertex = prepass[first + uint(gl_VertexID)];
    emit_strip_vertex(vertex, vec3(0.0));
    if (prepass[first].is_splatted) gl_Position = NOWHERE;
}
