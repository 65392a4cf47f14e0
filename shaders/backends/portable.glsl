// Lets the shader library compile as GLSL 3.30 and GLSL ES 3.00. It stands in for the later built-ins that the library
// uses, in the overloads that it uses. Some drivers refuse a second definition of a built-in that they know, so macros
// give each one another name. library/precise.glsl stands in for `precise` and `fma`.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;
precision highp usampler2DArray;
precision highp sampler2DArrayShadow;
#endif

#define bitCount portable_bit_count
int bitCount(uint bits) {
    bits -= bits >> 1 & 0x55555555u;
    bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
    return int((bits + (bits >> 4) & 0x0f0f0f0fu) * 0x01010101u >> 24);
}

// The exponent of a float. The bit below the highest is cleared, so that the conversion cannot round up past it.
#define findMSB portable_highest_bit
int findMSB(uint bits) { return max((floatBitsToInt(float(bits & ~(bits >> 1))) >> 23) - 127, -1); }

#define findLSB portable_lowest_bit
int findLSB(uint bits) { return findMSB(bits & ~(bits - 1u)); }

#define umulExtended portable_unsigned_product
void umulExtended(uint a, uint b, out uint upper, out uint lower) {
    uint a_low = a & 0xffffu, a_high = a >> 16, b_low = b & 0xffffu, b_high = b >> 16;
    uint middle = a_high * b_low + (a_low * b_low >> 16);
    upper = a_high * b_high + (middle >> 16) + (a_low * b_high + (middle & 0xffffu) >> 16);
    lower = a * b;
}

#define imulExtended portable_signed_product
void imulExtended(ivec3 a, ivec3 b, out ivec3 upper, out ivec3 lower) {
    uvec3 high, low;
    umulExtended(uint(a.x), uint(b.x), high.x, low.x);
    umulExtended(uint(a.y), uint(b.y), high.y, low.y);
    umulExtended(uint(a.z), uint(b.z), high.z, low.z);
    upper = ivec3(high) - (a >> 31 & b) - (b >> 31 & a);
    lower = ivec3(low);
}

#define packUnorm4x8 portable_pack_bytes
uint packUnorm4x8(vec4 shares) {
    uvec4 bytes = uvec4(roundEven(clamp(shares, 0.0, 1.0) * 255.0));
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

#define unpackUnorm4x8 portable_unpack_bytes
vec4 unpackUnorm4x8(uint word) { return vec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 0xffu) / 255.0; }

#ifndef GL_ES
#define packUnorm2x16 portable_pack_shorts
uint packUnorm2x16(vec2 shares) {
    uvec2 shorts = uvec2(roundEven(clamp(shares, 0.0, 1.0) * 65535.0));
    return shorts.x | shorts.y << 16;
}

#define unpackUnorm2x16 portable_unpack_shorts
vec2 unpackUnorm2x16(uint word) { return vec2(word & 0xffffu, word >> 16) / 65535.0; }

// Rounds to the nearest, with ties to even. Below 2^-14 a half float counts units of 2^-24.
uint portable_to_half(float x) {
    uint bits = floatBitsToUint(x), size = bits & 0x7fffffffu;
    uint normal = min(size - 0x38000000u + 0xfffu + (size >> 13 & 1u) >> 13, 0x7c00u);
    uint finite = size < 0x38800000u ? uint(roundEven(abs(x) * 16777216.0)) : normal;
    return bits >> 16 & 0x8000u | (size > 0x7f800000u ? 0x7e00u : finite);
}

float portable_from_half(uint bits) {
    uint size = bits & 0x7fffu, normal = (size << 13) + (size < 0x7c00u ? 0x38000000u : 0x70000000u);
    return uintBitsToFloat((bits & 0x8000u) << 16 |
                           (size < 0x400u ? floatBitsToUint(float(size) / 16777216.0) : normal));
}

#define packHalf2x16 portable_pack_halves
uint packHalf2x16(vec2 pair) { return portable_to_half(pair.x) | portable_to_half(pair.y) << 16; }

#define unpackHalf2x16 portable_unpack_halves
vec2 unpackHalf2x16(uint word) { return vec2(portable_from_half(word), portable_from_half(word >> 16)); }
#endif

// For a texture that is clamped to its edges.
#define textureGather portable_gather
vec4 textureGather(sampler2DArray layers, vec3 at, int channel) {
    ivec2 size = textureSize(layers, 0).xy, first = ivec2(floor(at.xy * vec2(size) - 0.5));
    ivec2 low = clamp(first, ivec2(0), size - 1), high = clamp(first + 1, ivec2(0), size - 1);
    int layer = int(at.z + 0.5);
    return vec4(
        texelFetch(layers, ivec3(low.x, high.y, layer), 0)[channel], texelFetch(layers, ivec3(high, layer), 0)[channel],
        texelFetch(layers, ivec3(high.x, low.y, layer), 0)[channel], texelFetch(layers, ivec3(low, layer), 0)[channel]);
}
