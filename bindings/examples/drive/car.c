// How the car slides about, and off walls.
#include "game.h"

static const float ENGINE = 15, DRAG = 0.9f, TURN_RATE = 2.3f, BOUNCE = 0.25f;
// To walls, the car is two circles.
static const float RADIUS = 1, CIRCLE_OFFSET = 1.1f, SCRAPING_GAP = 0.2f;

vec3s car_point(const Car *car, vec3s local) {
    float sine = sinf(car->heading), cosine = cosf(car->heading);
    vec3s turned = {{local.x * cosine + local.z * sine, local.y, local.z * cosine - local.x * sine}};
    return glms_vec3_add(car->position, turned);
}

void car_drive(Car *car, Controls controls, float grip, float dt) {
    vec3s ahead = {{-sinf(car->heading), 0, -cosf(car->heading)}}, right = {{-ahead.z, 0, ahead.x}};
    float speed = glms_vec3_dot(car->velocity, ahead), slip = glms_vec3_dot(car->velocity, right);

    if (controls.handbrake) {
        speed *= expf(-2 * DRAG * dt);
    } else {
        speed += (controls.throttle * ENGINE - speed * DRAG) * dt;
    }
    slip *= expf(-(controls.handbrake ? grip / 3 : grip) * dt);

    car->velocity = glms_vec3_add(glms_vec3_scale(ahead, speed), glms_vec3_scale(right, slip));
    car->position = glms_vec3_add(car->position, glms_vec3_scale(car->velocity, dt));
    car->heading -= controls.steering * TURN_RATE * glm_clamp(speed / 5, -1, 1) * dt;

    float wheelspin = fabsf(controls.throttle) * (1 - fabsf(speed) / 7);
    car->skid = glm_clamp_zo(fmaxf(wheelspin, (fabsf(slip) - 0.7f) / 2.5f));
    car->controls = controls;
    car->contact.sliding = car->contact.impact = 0;
}

static void collide_circle(Car *car, vec3s centre, Block block) {
    vec3s offset = glms_vec3_sub(centre, block.position);
    vec3s nearest = {{block.position.x + glm_clamp(offset.x, -block.size.x / 2, block.size.x / 2), 0,
                      block.position.z + glm_clamp(offset.z, -block.size.z / 2, block.size.z / 2)}};
    float depth = RADIUS - glms_vec3_distance(centre, nearest);
    if (depth < -SCRAPING_GAP) return;

    vec3s normal = glms_vec3_normalize(glms_vec3_sub(centre, nearest));
    float impact = depth > 0 ? fmaxf(0, -glms_vec3_dot(car->velocity, normal)) : 0;
    car->position = glms_vec3_add(car->position, glms_vec3_scale(normal, fmaxf(0, depth)));
    car->velocity = glms_vec3_add(car->velocity, glms_vec3_scale(normal, impact * (1 + BOUNCE)));
    car->contact = (Contact){nearest, normal, glms_vec3_norm(glms_vec3_cross(car->velocity, normal)),
                             fmaxf(impact, car->contact.impact)};
}

void car_collide(Car *car, Block block) {
    collide_circle(car, car_point(car, (vec3s){{0, 0, -CIRCLE_OFFSET}}), block);
    collide_circle(car, car_point(car, (vec3s){{0, 0, CIRCLE_OFFSET}}), block);
}
