// What render/copy_host_texture.frag shares with runtime/gpu/render/host_textures.c. Like particles.glsl, this is valid
// GLSL and valid C.
#define UNIT_HOST_TEXTURE 1

// What is done to each texel, in this order.
#define COPY_FLIPS 1u
#define COPY_DIVIDES 2u     // by its alpha
#define COPY_DECODES 4u     // from sRGB
#define COPY_ENCODES 8u     // to sRGB
#define COPY_MULTIPLIES 16u // by its alpha
#define COPY_BRIGHTNESS 32u

// In place of a texel, the width and the height of the texture, each in two bytes.
#define COPY_SIZE 64u
