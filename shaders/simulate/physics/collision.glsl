// Takes a particle through a step among colliders: it flies to each contact in turn, and bounces, slides or stops.
#include "simulate/physics/sweep.glsl"

// A particle is jammed if a round of this many flights and contacts takes it through less than a share of its step. It
// then goes with what it last touched. So no step takes more than MOST_ROUNDS.
const int ROUND_PASSES = 48, MOST_ROUNDS = 32;

// A contact is an impact only if it is faster than the particle would fall in these seconds, steeper than this slope,
// and not with more of the ground that it is sliding on: a surface whose normal is within this cosine.
const float SETTLING = 0.05, GRAZING = 0.01, SAME_GROUND = 0.9;

void query_colliders(inout Sweep s, Particle p, Row row);

struct Motion {
    vec3 pull; // the forces' acceleration
    float drag;
    vec3 acceleration; // with what the supports add
    vec3 flight;       // the velocity before they acted
    int supports;      // the surfaces that hold it where it is now
    Contact support;   // the latest
    bool rests;        // on that, which keeps it from moving
};

// The a and b for which `a * first + b * second` has these lengths along two unit vectors.
vec2 share_between(vec3 first, vec3 second, vec2 lengths) {
    float cosine = dot(first, second);
    return (lengths - cosine * lengths.yx) / (1.0 - cosine * cosine);
}

// Holds a particle against a surface for the rest of the step, or in the crease between that and the one before.
// The velocity is relative to the surface, and along it.
void slide(inout Sweep s, inout Motion m, vec3 velocity) {
    Contact c = s.contact, other = m.support;
    vec3 pull = m.pull - m.drag * c.velocity;
    float press = max(-dot(c.normal, pull), 0.0), grip = c.material.friction * press;
    vec3 acceleration = pull + c.normal * press;
    Damping damping = damping_of(m.drag, s.left);
    float span = damping.first * s.left;

    float closing = dot(other.normal, other.velocity - c.velocity - velocity);
    bool creased = m.supports > 0 && closing - dot(other.normal, acceleration) * span > c.slack;
    bool wedged = creased && (m.supports > 1 || abs(dot(c.normal, other.normal)) > 0.99999);
    if (creased && !wedged) {
        mat2x3 normals = mat2x3(c.normal, other.normal);
        vec2 presses = share_between(c.normal, other.normal, -(pull * normals));
        velocity += normals * share_between(c.normal, other.normal, vec2(0.0, closing));
        acceleration = pull + normals * presses;
        grip = dot(vec2(c.material.friction, other.material.friction), max(presses, 0.0));
    }

    // Friction that can stop it within the step does so at once, which is what keeps rest exact.
    vec3 along = normalize(creased && !wedged ? cross(c.normal, other.normal) : c.normal);
    vec3 free = velocity * damping.decay + acceleration * span;
    vec3 slip = creased ? along * dot(along, free) : free;
    bool stops = wedged || length(slip) <= grip * span;
    if (s.left > 0.0) m.rests = stops;
    if (stops) {
        velocity = creased && !wedged ? velocity - along * dot(along, velocity) : vec3(0.0);
        acceleration = vec3(0.0);
    } else {
        acceleration -= slip * (grip / length(slip));
    }
    s.velocity = c.velocity + velocity;
    s.ground = c.normal;
    m.acceleration = acceleration + m.drag * c.velocity;
    m.supports = creased ? 2 : 1;
    m.support = c;
}

bool is_impact(Sweep s, Motion m) {
    Contact c = s.contact;
    float speed = -max(dot(c.normal, s.velocity - c.velocity), dot(c.normal, m.flight - c.velocity));
    float press = max(-dot(c.normal, m.pull - m.drag * c.velocity), 0.0);
    float least = press * SETTLING / (1.0 + 2.0 * m.drag * SETTLING) + GRAZING * length(s.velocity - c.velocity);
    return speed > least + c.slack && dot(c.normal, s.ground) < SAME_GROUND;
}

void rebound(inout Sweep s, inout Motion m, float bounce) {
    Contact c = s.contact;
    vec3 velocity = s.velocity - c.velocity;
    float speed = -dot(c.normal, velocity);
    if (speed < -c.slack) return;
    velocity += c.normal * speed;
    velocity *= max(1.0 - c.material.friction * (1.0 + bounce) * max(speed, 0.0) / max(length(velocity), 1e-30), 0.0);
    if (bounce > 0.0) {
        s.velocity = m.flight = c.velocity + velocity + c.normal * (bounce * speed);
        m.acceleration = m.pull;
        m.supports = 0;
        m.rests = false;
    } else {
        slide(s, m, velocity);
    }
}

// A slide along a plane ends under a hollow. If the way back up cost no speed, each swing would go higher.
void pay_for_lift(inout Sweep s, Motion m) {
    Contact c = s.contact;
    vec3 velocity = s.velocity - c.velocity;
    float work = min(c.separation, 0.0) * min(dot(c.normal, m.pull), 0.0);
    s.velocity = c.velocity + velocity * sqrt(max(1.0 - 2.0 * work / max(dot(velocity, velocity), 1e-30), 0.0));
}

// Drag bends a path off the parabola that it was aimed by, so this holds it to the near side of the plane.
void fly(inout Sweep s, inout Motion m, float dither) {
    float share = min(s.share, s.safe_step), seconds = s.left * share;
    vec3 way = integrate(s.velocity, m.acceleration, m.drag, seconds);
    way += s.lift.xyz * (share * max(s.lift.w - seconds, 0.0) / cos(MOST_ARC));
    if (s.share < 1.0)
        way -= s.contact.normal *
               min(s.contact.separation + dot(s.contact.normal, way - s.contact.velocity * seconds), 0.0);
    s.position = shifted(s.position, way, dither);
    if (seconds > 0.0 && m.supports == 0) m.rests = false;
    if (m.rests) s.heading += m.support.turning * seconds;
    s.left = share < 1.0 ? s.left - seconds : 0.0;
    m.acceleration = m.pull;
    m.flight = s.velocity;
    m.supports = 0;
}

void collide(inout Particle p, Row row, PageFrame page_frame, vec3 acceleration, float drag, float radius, float dt) {
    vec3 start = world_point(p, row, p.position), launched = world_way(p, row, p.velocity);
    Sweep s;
    s.origin = world_origin(p, row, page_frame);
    s.position = start;
    s.velocity = launched;
    s.left = dt;
    s.step = max(row.head.dt, 1e-12);
    s.heading = world_way(p, row, p.heading);
    s.carry = Displacement(vec3(0.0), vec3(0.0), mat3(0.0));
    if (p.local) {
        Point center = Point(ivec3(0), vec3(0.0));
        s.carry = displacement_between(local_frame_of(row_frame(row, emitter.own_frame_before), center, s.origin),
                                       local_frame_of(own_frame(row), center, s.origin));
    }
    s.radius = max(radius, 0.0);
    s.grasp = 0.0;
    s.young = p.age - dt < STICK_GRACE_TIME;
    s.ground = vec3(0.0);
    s.contact = Contact(vec3(0.0), 0.0, vec3(0.0), 0.0, vec3(0.0), 0.0, Material(0.0, 0.0, false, false));
    Motion m = Motion(acceleration, drag, acceleration, launched, 0, s.contact, p.rests);

    Hit hit = Hit(start, vec3(0.0), launched, 0.0);
    bool struck = false, is_stuck = false;
    float due = dt; // the most that may be left at the end of this round
    for (int pass = 0; pass < ROUND_PASSES * MOST_ROUNDS; pass++) {
        if (pass % ROUND_PASSES == 0) {
            if (s.left > due) {
                s.position += s.contact.velocity * s.left;
                break;
            }
            due = s.left - dt / float(MOST_ROUNDS);
        }
        s.bend = (m.acceleration - drag * s.velocity) * (damping_of(drag, s.left).second * s.left * s.left);
        s.slack = SLACK * (length(s.velocity) + length(acceleration) * s.step);
        s.share = s.safe_step = 1.0;
        s.unsure = false;
        s.lift = vec4(0.0);
        query_colliders(s, p, row);
        if (s.share >= 0.0) {
            bool was_last = s.left == 0.0;
            fly(s, m, page_frame.dither);
            if (was_last || (s.left == 0.0 && !s.unsure)) break;
            continue;
        }

        Contact c = s.contact;
        if (!m.rests && m.supports == 0 && !is_still(s.velocity)) s.heading = s.velocity;
        s.position -= c.normal * c.separation;
        if (pass > 0 && dot(c.normal, s.ground) >= SAME_GROUND) pay_for_lift(s, m);
        if (s.share == AT_OVERLAP) m.supports = min(m.supports, 1);
        // One that is already stuck touches its collider from the first pass.
        bool lands = (pass > 0 || s.young) && !is_stuck && dot(c.normal, s.velocity - c.velocity) < -c.slack;
        bool strikes = s.share == AT_STICK ? lands : is_impact(s, m);
        if (s.share == AT_KILL || (strikes && !struck)) {
            hit = Hit(s.position, c.normal, s.velocity, s.left);
            struck = true;
        }
        if (s.share == AT_KILL) {
            p.killed = true;
            break;
        }
        if (s.share == AT_STICK) {
            // A push onto the plane of a rough surface can miss the surface, and would leave it free.
            s.velocity = c.velocity;
            m.rests = is_stuck = true;
            s.grasp = max(s.grasp, abs(c.separation));
            if (c.separation != 0.0) continue;
            s.position = shifted(s.position, c.velocity * c.seconds, page_frame.dither);
            s.heading += c.turning * c.seconds;
            s.left -= c.seconds;
            if (s.left > 0.0) continue;
            break;
        }
        rebound(s, m, strikes ? c.material.bounce : 0.0);
    }

    // Only the changes are turned back, so that a particle at rest gathers no rounding.
    if (p.local) {
        vec3 normal = hit.normal * basis_of(own_frame(row).axes);
        hit = Hit(p.position + page_frame.to_local * (hit.position - start),
                  normal * inversesqrt(max(dot(normal, normal), 1e-30)), page_frame.to_local * hit.velocity, hit.ago);
        s.position = shifted(p.position, page_frame.to_local * (s.position - start), page_frame.dither);
        s.heading = p.heading + page_frame.to_local * (s.heading - world_way(p, row, p.heading));
        s.velocity = p.velocity + page_frame.to_local * (s.velocity - launched);
    }
    p.position = s.position;
    p.velocity = s.velocity;
    p.heading = s.heading;
    p.rests = m.rests;
    p.struck = struck;
    p.hit = hit;
}
