// The command line.
#pragma once
#include <stdbool.h>

typedef struct {
    const char *folder, *picture;
    long width, height, level;
    double time;
    bool has_size, no_mods, demo, menu;
} Options;

// It prints the usage if they are wrong.
bool options_read(Options *options, int count, char **words);
