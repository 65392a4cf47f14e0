// The yard, its crates and the score.
#include "game.h"
#include <stdio.h>

static const vec3s STACK_SIZE = {{2.6f, 2.4f, 2.6f}};

static const float HITS_TO_BURN = 60, SECONDS_AWAY = 5, SECONDS_TO_RISE = 0.5f;

Game game_new(const Level *level, long score) {
    Game game = {
        .level = level,
        .score = score,
        .car = {.position = {{-6, 0, -9}}, .heading = -GLM_PI_2f},
        .focus = {{-2.25f, 0, -6.75f}},
    };
    for (int i = 0; i < STACK_COUNT; i++)
        game.stacks[i] = (Stack){.block = {level->stacks[i], STACK_SIZE}, .health = 1};
    return game;
}

void game_score(Game *game, int points, const char *reason) {
    game->score += points;
    printf("score %ld: %d for %s\n", game->score, points, reason);
}

void game_scorch(Game *game, vec3s position) {
    for (Stack *stack = game->stacks; stack < game->stacks + STACK_COUNT; stack++) {
        vec3s offset = glms_vec3_sub(position, stack->block.position);
        if (stack->absence > 0 || fmaxf(fabsf(offset.x), fabsf(offset.z)) > STACK_SIZE.x / 2 + 0.6f) continue;
        stack->health -= 1 / HITS_TO_BURN;
        stack->heat = fminf(1, stack->heat + 4 / HITS_TO_BURN);
    }
}

static void step_stack(Game *game, Stack *stack, float dt) {
    stack->heat = fmaxf(0, stack->heat - dt / 3);
    stack->absence = fmaxf(0, stack->absence - dt);
    stack->collapsed = stack->health <= 0;
    if (stack->collapsed) {
        stack->absence = SECONDS_AWAY;
        stack->health = 1;
        game->burnt++;
        game_score(game, 100, "crates");
    }
    float standing = stack->absence > 0 ? 1 - stack->absence / SECONDS_TO_RISE : 0.45f + 0.55f * stack->health;
    stack->block.size.y = STACK_SIZE.y * fmaxf(0, standing);
}

void game_step(Game *game, Controls controls, float dt) {
    Car *car = &game->car;
    game->time += dt;
    car_drive(car, controls, game->level->grip, dt);
    for (Stack *stack = game->stacks; stack < game->stacks + STACK_COUNT; stack++) {
        step_stack(game, stack, dt);
        if (stack->block.size.y > 0) car_collide(car, stack->block);
    }
    for (int i = 0; i < OUTER_WALL_COUNT; i++) car_collide(car, OUTER_WALLS[i]);
    for (int i = 0; i < INNER_WALL_COUNT; i++) car_collide(car, game->level->walls[i]);
    vec3s interest = glms_vec3_scale(car_point(car, (vec3s){{0, 0, -3}}), 0.75f);
    game->focus = glms_vec3_lerp(game->focus, interest, 1 - expf(-3 * dt));
}

Light game_light(const Game *game, int index) {
    if (index < LAMP_COUNT) return (Light){game->level->lamps[index], {{1, 0.76f, 0.48f}}, game->level->lamp_intensity};
    const Stack *stack = &game->stacks[index - LAMP_COUNT];
    float flicker = 13 + 1.5f * (sinf(game->time * 17) + sinf(game->time * 29));
    return (Light){
        {{stack->block.position.x, 3.4f, stack->block.position.z}}, {{1, 0.56f, 0.2f}}, stack->heat * flicker};
}

// Laps the yard, and fires at the crates ahead.
Controls game_autopilot(const Game *game) {
    const Car *car = &game->car;
    vec3s ahead = glms_vec3_sub(car_point(car, (vec3s){{0, 0, -1}}), car->position);
    float lap_angle = atan2f(car->position.z / 13, car->position.x / 21) + 0.6f;
    vec3s goal = {{24 * cosf(lap_angle), 0, 17 * sinf(lap_angle)}};
    bool fire = false;
    for (const Stack *stack = game->stacks; stack < game->stacks + STACK_COUNT; stack++) {
        float miss = glms_vec3_distance(car_point(car, (vec3s){{0, 0, -7}}), stack->block.position);
        if (stack->absence > 0 || miss > 6) continue;
        goal = stack->block.position;
        fire = true;
    }
    float turn = -glms_vec3_cross(ahead, glms_vec3_normalize(glms_vec3_sub(goal, car->position))).y;
    return (Controls){.throttle = fire ? 0.4f : 1, .steering = glm_clamp(3 * turn, -1, 1), .fire = fire};
}
