// A label's paper, and then each stroke of its text. work: the window's width and height.
uniform uvec3 work;

layout(std430, binding = BINDING_LISTS) readonly buffer Label {
    vec4 paper;
    vec4 ink;
    vec4 rectangles[]; // left, top, right, bottom
};

flat out vec4 shown;

void main() {
    vec4 sides = rectangles[gl_InstanceID];
    vec2 corner = mix(sides.xy, sides.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)) / vec2(work.xy);
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
    shown = gl_InstanceID == 0 ? paper : ink;
}
