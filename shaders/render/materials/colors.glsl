// The colour that is staged for a particle. A material works on it before it is faded or premultiplied.
#ifndef HAS_STAGED_COLORS
#define HAS_STAGED_COLORS

// For a material, this leaves in `look.fade` all of the share that shows.
vec4 color_to_stage(inout Look look, float kept_area) {
#ifdef MATERIALS
    if (is_styled(emitter.style, HAS_MATERIAL)) {
        if (!is_styled(emitter.style, BLEND_CUTOUT)) look.fade *= kept_area;
        return vec4(min(to_linear(max(look.color.rgb, 0.0)), 1e30), clamp(look.color.a, 0.0, 1.0));
    }
#endif
    return premultiplied(look, kept_area);
}
#endif
