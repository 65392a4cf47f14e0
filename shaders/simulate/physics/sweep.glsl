// Finds what a particle meets next. Each collider stands in for itself with the plane that touches it nearest the
// particle. A convex one lies wholly behind that plane, so a particle that goes no farther than the first such plane,
// and then looks again, closes in on its impact and can pass through nothing.
#define COLLIDES
#include "simulate/physics/frame_motion.glsl"

// A particle this near a surface touches it: metres, and a share of its coordinates for their rounding.
const float SKIN = 2e-5, SKIN_SHARE = 1e-6;

// The share of a speed that may be rounding.
const float SLACK = 1e-5;

// The least share of a step that is taken at once, beside a surface that is not convex.
const float LEAST_SAFE_STEP = 1.0 / 16.0;

// What must be dealt with before a particle moves on, the most pressing first.
const float AT_KILL = -4.0, AT_STICK = -3.0, AT_OVERLAP = -2.0, AT_TOUCH = -1.0;

// In a collider's own coordinates.
struct Surface {
    vec3 normal;
    float separation;    // from the point to the plane; negative behind it
    float safe_distance; // how far the point may go before the plane is a poor guide; ENDLESS if the collider is convex
};

struct Material {
    float bounce;
    float friction;
    bool kill;
    bool stick;
};

struct Contact {
    vec3 normal;
    float separation; // 0 within the skin
    vec3 velocity;    // of the surface
    float slack;      // speeds under this are rounding
    vec3 turning;     // what the surface adds in a second to the heading of a particle that it carries
    float seconds;    // for which that and its velocity hold
    Material material;
};

// A particle on its way through a step, in world axes.
struct Sweep {
    ivec3 origin;
    vec3 position;
    vec3 velocity;
    vec3 bend; // what acceleration and drag will add to a straight path in the time that is left
    vec3 heading;
    Displacement carry; // of the frame that it moves in, over the step
    float left;         // seconds
    float step;         // seconds, over which colliders have moved
    float radius;
    float slack;
    float grasp; // how far off a sticky surface holds it, while it is being settled on one
    bool young;

    // What a survey finds.
    float share;     // of the time left, until it reaches `contact`; or one of AT_*
    float safe_step; // the share for which every plane can be trusted
    bool unsure;     // it must look again at the end of the step
    vec3 ground;     // the normal of what it has been resting or sliding on
    vec4 lift;       // what keeps it out of a turning surface that it touches, and for how long: see `fly`
    Contact contact;
};

// A particle as one collider sees it. The collider is held as it will stand at the end of its arc.
struct Probe {
    Arc arc;
    vec3 velocity; // of the collider, where the particle is
    vec3 point;    // in the collider's own coordinates, as are the rest
    vec3 travel;
    vec3 bend; // the part of the travel that is not straight
    float radius;
};

Probe probe_in(Sweep s, Arc arc) {
    vec3 velocity = displacement_at(arc.rate, s.position);
    mat3 to_own = arc.end.to_own;
    float scale = sqrt(max(dot(to_own[0], to_own[0]), max(dot(to_own[1], to_own[1]), dot(to_own[2], to_own[2]))));
    return Probe(arc, velocity, own_point(arc.end, s.position + velocity * arc.seconds),
                 to_own * ((s.velocity - velocity) * s.left + s.bend), to_own * s.bend, s.radius * scale);
}

Probe probe_of(Sweep s, CoordinateFrame before, CoordinateFrame now, Point at) {
    return probe_in(
        s, arc_of(local_frame_of(before, at, s.origin), local_frame_of(now, at, s.origin), s.carry, s.left, s.step));
}

// The same, where neither the collider nor the particle has a frame that can move. It is far quicker to compile.
Probe fixed_probe_of(Sweep s, Point at) {
    LocalFrame frame = LocalFrame(mat3(1.0), mat3(1.0), vec3(at.whole - s.origin) + at.rest);
    return probe_in(s, Arc(frame, Displacement(vec3(0.0), vec3(0.0), mat3(0.0)), s.left, true));
}

// The first x > 0 at which `separation + straight * x + bend * x * x` is 0, or ENDLESS.
float first_crossing(float separation, float straight, float bend) {
    float square = straight * straight - 4.0 * bend * separation;
    if (square < 0.0 || (straight >= 0.0 && bend >= 0.0)) return ENDLESS;
    float sum = sqrt(square) + abs(straight);
    return straight > 0.0 ? sum / (-2.0 * bend) : 2.0 * separation / max(sum, 1e-30);
}

// The share of a path that is taken at once, beside a surface that can be trusted so far.
float safe_step_of(Sweep s, float safe_distance, float path) {
    return safe_distance < path ? min(max(safe_distance / path, LEAST_SAFE_STEP * s.step / s.left), 1.0) : 1.0;
}

// Keeps a surface as the sweep's contact, if the particle meets it before any other.
void add_contact(inout Sweep s, Probe probe, Surface surface, Material material) {
    vec3 normal = surface.normal * probe.arc.end.to_own;
    float square = dot(normal, normal), scale = inversesqrt(square);
    normal *= scale;
    vec3 velocity = s.velocity - probe.velocity;
    float separation = surface.separation * scale - s.radius;
    mat3 spin = probe.arc.rate.change;
    float reach = (length(velocity) + length(spin * s.velocity) * s.left) * s.left + length(s.bend);
    if (!probe.arc.is_last) reach *= 2.0;
    float skin = SKIN + SKIN_SHARE * dot(abs(normal), abs(s.position) + abs(probe.arc.end.center));
    bool convex = surface.safe_distance >= ENDLESS;
    if (square < 1e-30 || (convex && separation > reach + skin + s.grasp)) return;

    if (!convex) s.safe_step = min(s.safe_step, safe_step_of(s, surface.safe_distance * scale, reach));
    if (!probe.arc.is_last)
        s.safe_step = min(s.safe_step, max(probe.arc.seconds / s.left, convex ? separation / max(reach, 1e-30) : 0.0));
    s.unsure = s.unsure || ((!convex || material.stick) && separation < 4.0 * reach + skin);

    float slack = s.slack + SLACK * (length(probe.velocity) + length(displacement_at(s.carry, s.position)) / s.step);
    float opening = dot(normal, velocity), bend = dot(normal, s.bend);
    bool leaving = opening > slack;
    // A surface that turns has another velocity further along the path. That changes nothing at the end of the arc, and
    // until then it may close the gap by this, times the share of the path that is gone and the seconds that are to go.
    vec3 twist = normal * spin;
    float closing = max(-dot(twist, s.velocity) * s.left, 0.0) + max(-dot(twist, s.bend), 0.0);
    if (separation <= skin && closing > 0.0) s.lift = vec4(normal * closing, probe.arc.seconds);
    if (separation <= skin) closing = 0.0;
    float share =
        first_crossing(max(separation, 0.0), opening * s.left - closing * probe.arc.seconds, bend + closing * s.left);
    if (separation <= skin) {
        bool presses = !leaving && (opening < -slack || bend < -slack * s.left);
        if (!leaving) share = presses ? AT_TOUCH : ENDLESS;
        if (!leaving && opening >= -slack) s.ground = normal;
        if (separation < -skin) share = AT_OVERLAP;
        if (material.kill && (!leaving || separation < -skin - s.radius)) share = AT_KILL;
    }
    if (material.stick && separation <= skin + s.grasp && !(leaving && s.young)) share = min(share, AT_STICK);
    if (share >= s.share) return;
    s.share = share;
    s.contact = Contact(normal, abs(separation) > 0.5 * skin ? separation : 0.0, probe.velocity, slack,
                        spin * s.heading, probe.arc.seconds, material);
}
