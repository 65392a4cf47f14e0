// As `shade`, for a surface in the world, whose size in pixels changes across it. `across` and `up` are what the next
// pixel each way adds to `uv`.
vec4 shade_slanted(vec4 color, vec3 frames, vec2 uv, vec2 across, vec2 up) {
    vec2 size = 1.0 / max(sqrt(across * across + up * up), 1e-6);
    float detail = 0.0;
#ifdef SPRITE_TEXTURE
    vec2 texels = vec2(textureSize(cells, 0).xy) / size;
    detail = 0.5 * log2(texels.x * texels.y);
#endif
    return shade(MaterialInputs(color, vec4(frames, detail), max(size, 1.0)), uv);
}
