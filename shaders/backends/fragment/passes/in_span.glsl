// For the fragment shader of a pass that draws spans: see spans.glsl.
flat in uvec4 span;
layout(location = 0) out uvec4 result;

// How far this texel is from its span's first. One past the end is left as it was.
uint offset_in_span() {
    uint texel = uint(gl_FragCoord.y) << STORAGE_WIDTH_BITS | uint(gl_FragCoord.x);
    if (texel >= span.y) discard;
    return texel - span.x;
}
