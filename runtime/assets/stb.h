/* stb_image with only the formats that mote documents: its other readers have known overruns. */
#pragma once

#include "runtime/assets/image.h"

#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MAX_DIMENSIONS MOTE_MAX_IMAGE_SIDE
#define STBI_WRITE_NO_STDIO

#include <stb_image.h>
#include <stb_image_write.h>
