// Makes a prism from its numbers, with a quad and a slice of the top for each side. A shadow is the same, laid flat.
struct Solid {
    vec3 position;
    float heading;
    vec3 size;
    float taper;
    vec3 color;
    float sides;
    vec4 finish;
};
layout(std430, binding = 0) readonly buffer Solids { Solid solids[]; };

out vec3 position;
out vec3 local; // from 0 to 1 along each axis
flat out vec3 color;
flat out vec4 finish;

// A bit for each of a side's nine vertices.
const int IS_AT_NEXT_CORNER = 0x096, IS_ON_TOP = 0x1f4, CENTRE = 8;

void main() {
    Solid solid = solids[gl_InstanceID];
    float sides = solid.sides > 0.0 ? solid.sides : 4.0, radius = solid.sides > 0.0 ? 0.5 : sqrt(0.5);
    int vertex = gl_VertexID % 9;
    float corner = min(float(gl_VertexID / 9 + (IS_AT_NEXT_CORNER >> vertex & 1)), sides);
    float angle = (mod(corner, sides) + 0.5) * radians(360.0) / sides, height = float(IS_ON_TOP >> vertex & 1);
    vec2 rim = vertex == CENTRE ? vec2(0) : radius * vec2(sin(angle), cos(angle));

    float sine = sin(solid.heading), cosine = cos(solid.heading);
    vec2 turned = mat2(cosine, -sine, sine, cosine) * (rim * solid.size.xz * (1.0 - solid.taper * height));
    position = solid.position + vec3(turned.x, height * solid.size.y, turned.y);
    if (is_shadow) position -= to_sun * (position.y - 0.004) / to_sun.y;

    local = vec3(rim.x + 0.5, height, rim.y + 0.5);
    color = solid.color;
    finish = solid.finish;
    gl_Position = camera * vec4(position, 1);
}
