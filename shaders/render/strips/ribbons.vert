// Draws the segment from each control point to the one before it, with one span to an instance.
#define CONTROL_POINT_ACCESS readonly
#include "render/look.glsl"
#include "render/strips/ribbon_point.glsl"
#define VARYING out
#include "render/strips/strip.glsl"

// How far a ribbon strip's oldest control point has slid towards the next. It arrives as it dies, so the tail does not
// jump.
float slide_of(uint oldest) {
    float left = max(control_points[oldest].life_left, 0.0),
          gap = control_points[control_points[oldest].newer].life_left - left;
    return left < gap ? 1.0 - left / gap : 0.0;
}

void main() {
    uint number = uint(gl_InstanceID) * PAGE_SLOTS + uint(gl_VertexID) / 4u;
    gl_Position = NOWHERE;
    if (control_points[number].older == NO_CONTROL_POINT) return;
    if ((gl_VertexID & 2) != 0) number = control_points[number].older;
    ControlPoint control_point = control_points[number];

    uint oldest = control_point.oldest, second = control_points[oldest].newer;
    float slide = slide_of(oldest), start = slide * control_points[second].reached,
          end = uintBitsToFloat(control_points[oldest].strip_length);
    vec3 tail = mix(control_points[oldest].position, control_points[second].position, slide);
    if (number == oldest) {
        control_point.position = tail;
        control_point.reached = start;
        control_point.axis = mix(control_point.axis, control_points[second].axis, slide);
        control_point.arc_length = mix(control_point.arc_length, control_points[second].arc_length, slide);
        control_point.color = mix(control_point.color, control_points[second].color, slide);
        control_point.size = mix(control_point.size, control_points[second].size, slide);
    }

    Joint joint;
    joint.position = control_point.position;
    joint.newer = control_points[control_point.newer == NO_CONTROL_POINT ? number : control_point.newer].position;
    joint.older = number == oldest || number == second ? tail : control_points[control_point.older].position;
    joint.axis = control_point.axis;
    joint.spacing = number == oldest ? control_points[second].reached : control_point.reached / float(number - oldest);
#ifdef KEEPS_ARC_LENGTH
    joint.arc_length = control_point.arc_length;
#else
    joint.arc_length = control_point.reached;
#endif
    joint.along = clamp((end - control_point.reached) / max(end - start, 1e-20), 0.0, 1.0);

    Row row = rows[control_point.row];
    Look look =
        Look(control_point.size, 1.0, control_point.min_pixels, vec3(0.0), control_point.color, control_point.intensity,
             control_point.frames, 0.0, control_point.depth_fade, control_point.near_fade);
    emit_strip_vertex(strip_vertex(joint, float(gl_VertexID & 1) - 0.5, look, new_particle(row, control_point.id), row,
                                   control_point.fade),
                      control_point.frames);
}
