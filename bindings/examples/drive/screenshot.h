#pragma once
#include <stdbool.h>

// Writes the window's picture as a PNG.
bool screenshot_save(int width, int height, const char *path);
