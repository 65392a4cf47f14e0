// Draws the segment from each knot to the one before it, with a reach to an instance.
#define KNOT_ACCESS readonly
#include "render/look.glsl"
#include "render/strips/ribbon_point.glsl"
#define VARYING out
#include "render/strips/strip.glsl"

// How far a strand's oldest knot has slid towards the next. It arrives as it dies, so the tail does not jump.
float slide_of(uint oldest) {
    float left = max(knots[oldest].life_left, 0.0), gap = knots[knots[oldest].newer].life_left - left;
    return left < gap ? 1.0 - left / gap : 0.0;
}

void main() {
    uint number = uint(gl_InstanceID) * PAGE_SLOTS + uint(gl_VertexID) / 4u;
    gl_Position = NOWHERE;
    if (knots[number].older == NO_KNOT) return;
    if ((gl_VertexID & 2) != 0) number = knots[number].older;
    Knot knot = knots[number];

    uint oldest = knot.oldest, second = knots[oldest].newer;
    float slide = slide_of(oldest), start = slide * knots[second].reached, end = uintBitsToFloat(knots[oldest].span);
    vec3 tail = mix(knots[oldest].position, knots[second].position, slide);
    if (number == oldest) {
        knot.position = tail;
        knot.reached = start;
        knot.axis = mix(knot.axis, knots[second].axis, slide);
        knot.mileage = mix(knot.mileage, knots[second].mileage, slide);
        knot.color = mix(knot.color, knots[second].color, slide);
        knot.size = mix(knot.size, knots[second].size, slide);
    }

    Joint joint;
    joint.position = knot.position;
    joint.newer = knots[knot.newer == NO_KNOT ? number : knot.newer].position;
    joint.older = number == oldest || number == second ? tail : knots[knot.older].position;
    joint.axis = knot.axis;
    joint.spacing = number == oldest ? knots[second].reached : knot.reached / float(number - oldest);
#ifdef KEEPS_MILEAGE
    joint.mileage = knot.mileage;
#else
    joint.mileage = knot.reached;
#endif
    joint.along = clamp((end - knot.reached) / max(end - start, 1e-20), 0.0, 1.0);

    Row row = rows[knot.row];
    Look look = Look(knot.size, 1.0, knot.min_pixels, vec3(0.0), knot.color, knot.intensity, knot.frames, 0.0,
                     knot.depth_fade, knot.near_fade);
    emit_strip_vertex(
        strip_vertex(joint, float(gl_VertexID & 1) - 0.5, look, new_particle(row, knot.id), row, knot.fade),
        knot.frames);
}
