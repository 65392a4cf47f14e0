// A label's paper, and then each stroke of its text. work: the window's width and height.
uniform uvec3 work;

layout(location = 0) in vec4 sides; // left, top, right, bottom
layout(location = 1) in vec4 paint;

flat out vec4 shown;

void main() {
    vec2 corner = mix(sides.xy, sides.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)) / vec2(work.xy);
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
    shown = paint;
}
