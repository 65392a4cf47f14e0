// The rules: a car in a walled yard, and stacks of crates to burn. They know nothing of mote or OpenGL.
#pragma once
#include "levels.h"

enum { LIGHT_COUNT = LAMP_COUNT + STACK_COUNT, STACKS_TO_WIN = 8 };

typedef struct {
    float throttle, steering; // from -1 to 1; right is positive
    bool handbrake, fire;
} Controls;

typedef struct {
    vec3s position, normal;
    float sliding, impact; // m/s along the wall and into it. Both are 0 while the car touches nothing
} Contact;

typedef struct {
    vec3s position, velocity;
    float heading; // about +Y. At 0 it faces -Z
    float skid;    // from 0 to 1
    Controls controls;
    Contact contact;
} Car;

typedef struct {
    Block block;
    float health, heat; // from 0 to 1
    float absence;      // seconds until it comes back
    bool collapsed;     // in this step
} Stack;

typedef struct {
    vec3s position, color; // sRGB
    float intensity;
} Light;

typedef struct {
    const Level *level;
    Car car;
    Stack stacks[STACK_COUNT];
    vec3s focus; // what the camera looks at
    float time;  // in this level
    int burnt;   // stacks, in this level
    long score;
} Game;

Game game_new(const Level *level, long score);
void game_step(Game *game, Controls controls, float dt);
void game_scorch(Game *game, vec3s position);
void game_score(Game *game, int points, const char *reason);
// The lamps, and then the fire of each stack.
Light game_light(const Game *game, int index);
Controls game_autopilot(const Game *game);

// A point of the car, in the world.
vec3s car_point(const Car *car, vec3s local);
void car_drive(Car *car, Controls controls, float grip, float dt);
void car_collide(Car *car, Block block);
