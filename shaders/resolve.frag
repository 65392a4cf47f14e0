// Adds the accumulated light to any surface. It only reads, so a multisampled pixel may be shaded twice.
#define LIGHT_AS_TEXTURE
#include "library/view.glsl"
#include "library/light.glsl"

out vec4 color;

void main() {
    uint word = BOUNDS_WORDS + light_index(ivec2(gl_FragCoord.xy) - view.corner);
    color = vec4(light_word(word), light_word(word + 1u), light_word(word + 2u), 0.0) / LIGHT_UNIT;
}
