// What the passes in post/ share with runtime/gpu/render/post_process.c. Like particles.glsl, this is valid GLSL and
// valid C.
#define POST_PROCESS_UNIT_PICTURE 0
#define POST_PROCESS_UNIT_GLOW 1

#define TONE_MAP_NONE 0u
#define TONE_MAP_BLEACH 1u
#define TONE_MAP_FILMIC 2u
#define TONE_MAP_REINHARD 3u
