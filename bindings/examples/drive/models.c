#include "models.h"

// clang-format off
#define PAINT {{0.75f, 0.035f, 0.02f}}
#define STRIPE {{0.9f, 0.85f, 0.75f}}
#define GLASS {{0.02f, 0.05f, 0.09f}}
#define RUBBER {{0.015f, 0.015f, 0.02f}}
#define CACTUS {{0.07f, 0.24f, 0.07f}}
#define STEEL {{0.2f, 0.22f, 0.25f}}

// Its right half, and what lies on its middle. It faces -Z.
static const Solid CAR[] = {
    {.position = {{0, 0.25f, 0}},         .size = {{1.8f, 0.3f, 4.1f}},    .color = PAINT, .taper = -0.03f},
    {.position = {{0, 0.55f, 0}},         .size = {{1.85f, 0.3f, 4.2f}},   .color = PAINT, .taper = 0.1f},
    {.position = {{0, 0.85f, 0.35f}},     .size = {{1.62f, 0.45f, 2.3f}},  .color = GLASS, .taper = 0.3f},
    {.position = {{0, 1.3f, 0.4f}},       .size = {{1.24f, 0.06f, 1.3f}},  .color = PAINT, .taper = 0.08f},
    {.position = {{0, 1.15f, 1.95f}},     .size = {{1.9f, 0.05f, 0.4f}},   .color = RUBBER},
    {.position = {{0, 0.85f, -1.3f}},     .size = {{0.55f, 0.25f, 0.7f}},  .color = STEEL, .taper = 0.2f},
    {.position = {{0, 0.92f, -1.95f}},    .size = {{0.2f, 0.16f, 0.9f}},   .color = RUBBER},
    {.position = {{0.17f, 0.85f, 0}},     .size = {{0.2f, 0.01f, 3.76f}},  .color = STRIPE},
    {.position = {{0.17f, 1.36f, 0.4f}},  .size = {{0.2f, 0.01f, 1.2f}},   .color = STRIPE},
    {.position = {{0.9f, 0, 1.3f}},       .size = {{0.4f, 0.68f, 0.8f}},   .color = RUBBER, .taper = 0.15f},
    {.position = {{0.9f, 0, -1.3f}},      .size = {{0.36f, 0.66f, 0.76f}}, .color = RUBBER, .taper = 0.15f},
    {.position = {{0.6f, 0.6f, -1.98f}},  .size = {{0.42f, 0.2f, 0.2f}},   .color = {{1, 0.85f, 0.55f}}, .glow = 5},
    {.position = {{0.58f, 0.6f, 2.06f}},  .size = {{0.5f, 0.16f, 0.2f}},   .color = {{1, 0.03f, 0.01f}}, .glow = 3},
};

// In shares of the stack's size.
static const Solid CRATES[] = {
    {.position = {{-0.25f, 0, -0.24f}},   .heading = 0.05f,  .color = {{0.5f, 0.25f, 0.09f}}},
    {.position = {{0.26f, 0, -0.26f}},    .heading = -0.08f, .color = {{0.42f, 0.2f, 0.08f}}},
    {.position = {{-0.26f, 0, 0.27f}},    .heading = -0.1f,  .color = {{0.44f, 0.23f, 0.1f}}},
    {.position = {{0.25f, 0, 0.25f}},     .heading = 0.12f,  .color = {{0.55f, 0.3f, 0.11f}}},
    {.position = {{-0.03f, 0.5f, -0.05f}}, .heading = 0.55f, .color = {{0.58f, 0.31f, 0.12f}}},
};
// clang-format on

static void add(Models *models, Solid solid) {
    if (models->count < MAX_SOLIDS) models->solids[models->count++] = solid;
}

static void add_car(Models *models, const Car *car) {
    for (size_t i = 0; i < sizeof CAR / sizeof *CAR; i++) {
        Solid part = CAR[i];
        vec3s right = part.position, left = {{-right.x, right.y, right.z}};
        part.heading = car->heading;
        part.position = car_point(car, right);
        add(models, part);
        part.position = car_point(car, left);
        if (right.x > 0) add(models, part);
    }
}

static void add_stack(Models *models, const Stack *stack) {
    Block block = stack->block;
    for (size_t i = 0; i < sizeof CRATES / sizeof *CRATES && block.size.y > 0; i++) {
        Solid crate = CRATES[i];
        crate.position = glms_vec3_add(block.position, glms_vec3_mul(crate.position, block.size));
        crate.size = glms_vec3_mul(block.size, (vec3s){{0.46f, 0.5f, 0.46f}});
        crate.color = glms_vec3_scale(crate.color, 0.04f + stack->health * stack->health);
        crate.planks = 1;
        crate.embers = stack->heat;
        add(models, crate);
    }
}

static void add_wall(Models *models, Block wall, bool is_desert) {
    vec3s color = is_desert ? (vec3s){{0.72f, 0.5f, 0.34f}} : (vec3s){{0.42f, 0.36f, 0.34f}};
    Solid stone = {.position = wall.position, .size = wall.size, .color = color, .weathered = 1};
    add(models, stone);
    bool is_along_x = wall.size.x > wall.size.z;
    float length = fmaxf(wall.size.x, wall.size.z) - 1;
    int spans = (int)(length / 4);
    for (int i = 0; i <= spans; i++) {
        float along = length * ((float)i / (float)spans - 0.5f);
        stone.position = glms_vec3_add(wall.position, (vec3s){{is_along_x ? along : 0, 0, is_along_x ? 0 : along}});
        stone.size = (vec3s){{1.3f, wall.size.y + 0.3f, 1.3f}};
        add(models, stone);
        add(models, (Solid){.position = {{stone.position.x, stone.size.y, stone.position.z}},
                            .size = {{1.45f, 0.3f, 1.45f}},
                            .taper = 0.5f,
                            .color = is_desert ? (vec3s){{0.05f, 0.5f, 0.6f}} : (vec3s){{1, 1, 1}},
                            .weathered = 1});
    }
}

static void add_lamp(Models *models, vec3s bulb, bool is_on) {
    vec3s foot = {{bulb.x, 0, copysignf(YARD_SIZE.z / 2 + 0.5f, bulb.z)}}, amber = {{1, 0.55f, 0.2f}};
    add(models, (Solid){.position = foot, .size = {{0.25f, bulb.y + 0.3f, 0.25f}}, .color = RUBBER, .sides = 6});
    add(models, (Solid){.position = {{bulb.x, bulb.y + 0.3f, (bulb.z + foot.z) / 2}},
                        .size = {{0.14f, 0.1f, 1.6f}},
                        .color = RUBBER});
    add(models, (Solid){.position = bulb,
                        .size = {{0.6f, 0.3f, 0.6f}},
                        .taper = 0.5f,
                        .color = amber,
                        .sides = 6,
                        .glow = is_on ? 4.0f : 0});
}

// `luck` is from 0 to 1, and varies the shape.
static void add_fir(Models *models, vec3s foot, float luck) {
    for (int tier = 0; tier < 3; tier++) {
        float width = (3.4f + 1.4f * luck) * (1 - 0.26f * (float)tier);
        foot.y = 0.4f + (1 + 0.5f * luck) * (float)tier;
        add(models, (Solid){.position = foot,
                            .heading = luck * 40 + (float)tier,
                            .size = {{width, 1.6f + luck, width}},
                            .taper = 1,
                            .color = {{0.08f, 0.36f, 0.2f}},
                            .sides = 7,
                            .weathered = 1});
    }
}

static void add_rock(Models *models, vec3s foot, float luck) {
    for (int tier = 0; tier < 3; tier++) {
        float width = (3.6f + 2 * luck) * (1 - 0.24f * (float)tier), height = 0.5f + 1.1f * luck;
        foot.y = height * (float)tier;
        add(models, (Solid){.position = foot,
                            .heading = luck * 40 + 0.4f * (float)tier,
                            .size = {{width, height, width * 0.85f}},
                            .taper = 0.14f,
                            .color = {{0.62f, tier == 1 ? 0.32f : 0.22f, tier == 1 ? 0.2f : 0.13f}},
                            .sides = 7,
                            .weathered = 1});
    }
}

static void add_cactus(Models *models, vec3s foot, float luck) {
    Solid stem = {.position = foot, .size = {{0.75f, 3.2f + luck, 0.75f}}, .taper = 0.2f, .color = CACTUS, .sides = 6};
    add(models, stem);
    for (int side = -1; side <= 1; side += 2) {
        vec3s elbow = {{foot.x + 0.95f * (float)side, 1.5f + 0.4f * (float)side, foot.z}};
        add(models, (Solid){.position = {{(foot.x + elbow.x) / 2, elbow.y, foot.z}},
                            .size = {{1, 0.4f, 0.4f}},
                            .color = CACTUS});
        stem.position = elbow;
        stem.size = (vec3s){{0.55f, 1.4f, 0.55f}};
        add(models, stem);
    }
}

// Two ragged rows round the walls.
static void add_surroundings(Models *models, const Game *game) {
    for (int i = 0; i < 84; i++) {
        float angle = (float)i * 2 * GLM_PIf / 84, luck = fmodf((float)(i * i) * 0.618f, 1);
        float margin = 4 + 3.6f * (float)(i % 2) + luck, reach = fmaxf(fabsf(cosf(angle)), fabsf(sinf(angle)));
        vec3s foot = {
            {(YARD_SIZE.x / 2 + margin) * cosf(angle) / reach, 0, (YARD_SIZE.z / 2 + margin) * sinf(angle) / reach}};
        if (fabsf(foot.z - game->focus.z) > 21) continue; // out of sight
        if (!game->level->is_desert) {
            add_fir(models, foot, luck);
        } else if (i % 2 == 1) {
            add_rock(models, foot, luck);
        } else if (luck < 0.6f) {
            add_cactus(models, foot, luck);
        }
    }
}

void models_build(Models *models, const Game *game) {
    const Level *level = game->level;
    models->count = 0;
    add_car(models, &game->car);
    for (int i = 0; i < STACK_COUNT; i++) add_stack(models, &game->stacks[i]);
    for (int i = 0; i < OUTER_WALL_COUNT; i++) add_wall(models, OUTER_WALLS[i], level->is_desert);
    for (int i = 0; i < INNER_WALL_COUNT; i++) add_wall(models, level->walls[i], level->is_desert);
    for (int i = 0; i < LAMP_COUNT; i++) add_lamp(models, level->lamps[i], level->lamp_intensity > 0);
    add_surroundings(models, game);
}
