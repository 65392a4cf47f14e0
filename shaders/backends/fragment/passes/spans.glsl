// A pass draws spans of a storage texture, each of which is a run of texels. A span takes two quads: one for its part
// of its first row, and one for any later rows. pass_words[0].xy: the rows of the texture, and the spans.
uniform uvec3 work;

// Its first texel and its end, and two more words for the pass's own use.
flat out uvec4 span;

uint span_number() { return uint(gl_InstanceID) * (PAGE_SLOTS / 2u) + uint(gl_VertexID) / 8u; }

// False for one past the last, which covers nothing.
bool open_span() {
    span = uvec4(0u);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return span_number() < pass_words[0].y;
}

void cover_span(uint first, uint end, uvec2 details) {
    if (end <= first) return;
    const int WIDTH = 1 << STORAGE_WIDTH_BITS;
    ivec2 from = place_in_storage(first), last = place_in_storage(end - 1u);
    ivec4 box = ivec4(from, last.y == from.y ? last.x + 1 : WIDTH, from.y + 1);
    if ((gl_VertexID & 4) != 0) box = ivec4(0, from.y + 1, last.y == from.y + 1 ? last.x + 1 : WIDTH, last.y + 1);
    vec2 corner = vec2((gl_VertexID & 1) == 0 ? box.x : box.z, (gl_VertexID & 2) == 0 ? box.y : box.w);
    span = uvec4(first, end, details);
    gl_Position = vec4(corner / vec2(WIDTH, pass_words[0].x) * 2.0 - 1.0, 0.0, 1.0);
}
