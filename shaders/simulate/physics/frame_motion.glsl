// How a collider's local frame moves through a step. It follows a screw: it turns about one axis, and slides along it.
// The step is cut into equal arcs of that turn, and within an arc each point of the frame moves in a straight line.
#include "simulate/physics/local_frame.glsl"

// The widest arc, in radians. Its chord passes within half a percent of its radius.
const float MOST_ARC = 0.2;

// Over some time, a point moves by `shift + change * (point - center)`.
struct Displacement {
    vec3 center;
    vec3 shift;
    mat3 change;
};

vec3 displacement_at(Displacement d, vec3 point) { return d.shift + d.change * (point - d.center); }

Displacement displacement_between(LocalFrame before, LocalFrame now) {
    return Displacement(before.center, now.center - before.center, (now.basis - before.basis) * before.to_own);
}

// The same, as it seems to a particle that is itself displaced by `carry`. A frame that moves with that seems still.
Displacement relative_displacement(LocalFrame before, LocalFrame now, Displacement carry) {
    vec3 shift = (now.center - before.center) - displacement_at(carry, before.center);
    mat3 change = (now.basis - before.basis) - carry.change * before.basis;
    return Displacement(now.center - shift, shift, change * inverse_of(now.basis - change));
}

// The axis and the angle of a rotation, which may be scaled.
vec4 turn_of(mat3 m) {
    m *= inversesqrt(max(dot(m[0], m[0]), 1e-30));
    vec3 sines = 0.5 * vec3(m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x);
    float cosine = 0.5 * (m[0].x + m[1].y + m[2].z - 1.0);
    // At half a turn the sines vanish, but the symmetric part still takes almost any vector onto the axis.
    vec3 axis = (m + transpose(m) - mat3(2.0 * cosine)) * (sines + vec3(3e-5, 8e-5, 5e-5));
    return vec4(axis * inversesqrt(max(dot(axis, axis), 1e-36)), acos(clamp(cosine, -1.0, 1.0)));
}

vec2 half_turn_by(float angle) { return normalize(vec2(cos(0.5 * angle), sin(0.5 * angle))); }

// `half_turn` is the cosine and the sine of half the angle.
mat3 rotation_about(vec3 axis, vec2 half_turn) {
    vec3 v = axis * half_turn.y, w = v * half_turn.x;
    return mat3(1.0 - 2.0 * dot(v, v)) +
           2.0 * (outerProduct(v, v) + mat3(0.0, w.z, -w.y, -w.z, 0.0, w.x, w.y, -w.x, 0.0));
}

// A frame that ends the step as `now`, a share of the step earlier. `scaled` is its first basis, turned as its last is.
LocalFrame wound_back(LocalFrame now, mat3 scaled, vec3 shift, vec4 turn, float share) {
    vec2 back = half_turn_by(-share * turn.w), whole = half_turn_by(turn.w);
    mat3 basis = rotation_about(turn.xyz, back) * (now.basis + (scaled - now.basis) * share);
    vec3 along = turn.xyz * dot(turn.xyz, shift);
    // The chord of the last part of an arc is shorter than that of the whole, and is turned from it.
    vec2 veer = vec2(whole.x * back.x - whole.y * back.y, whole.y * back.x + whole.x * back.y);
    vec3 chord = ((shift - along) * veer.x + cross(turn.xyz, shift) * veer.y) * (-back.y / whole.y);
    return LocalFrame(basis, inverse_of(basis), now.center - along * share - chord);
}

// The part of a frame's motion that is taken to be straight.
struct Arc {
    LocalFrame end;
    Displacement rate; // in a second
    float seconds;     // until it ends
    bool is_last;
};

// The arc that a frame is in, with `left` seconds to go of a step.
Arc arc_of(LocalFrame before, LocalFrame now, Displacement carry, float left, float step) {
    Arc arc = Arc(now, relative_displacement(before, now, carry), left, true);
    // For a turn through a small angle, the squares of the change sum to twice that of the angle.
    mat3 squares = matrixCompMult(arc.rate.change, arc.rate.change);
    if (dot(squares * vec3(1.0), vec3(1.0)) > 2.0 * MOST_ARC * MOST_ARC) {
        vec4 turn = turn_of(mat3(1.0) + arc.rate.change);
        if (turn.w > MOST_ARC && dot(turn.xyz, turn.xyz) > 0.5) {
            float arcs = ceil(turn.w / MOST_ARC);
            mat3 scaled = rotation_about(turn.xyz, half_turn_by(turn.w)) * (before.basis + carry.change * before.basis);
            float later = clamp(floor(left / step * arcs - 1e-4), 0.0, arcs - 1.0);
            LocalFrame start = wound_back(now, scaled, arc.rate.shift, turn, (later + 1.0) / arcs);
            LocalFrame end = wound_back(now, scaled, arc.rate.shift, turn, later / arcs);
            step /= arcs;
            arc = Arc(end, displacement_between(start, end), left - later * step, later == 0.0);
        }
    }
    arc.rate.shift /= step;
    arc.rate.change /= step;
    return arc;
}
