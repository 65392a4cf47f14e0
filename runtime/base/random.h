/* The CPU's half of shaders/library/random.glsl. */
#pragma once

#include <stdint.h>

static inline uint32_t mote_hash(uint32_t x) {
    x = (x ^ (x >> 16)) * 0x85ebca6bU;
    x = (x ^ (x >> 13)) * 0xc2b2ae35U;
    return x ^ (x >> 16);
}

/* A key for the numbered one among the things that `seed` stands for. */
static inline uint32_t mote_key(uint32_t seed, uint32_t number) { return mote_hash(number * 0x9e3779b1U ^ seed); }

static inline float mote_random(uint32_t key, uint32_t stream) {
    return (float)(mote_hash(key + stream) >> 8) / 16777216.0F;
}
