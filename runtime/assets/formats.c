#include "runtime/assets/formats.h"

#include <stdbool.h>

#include "runtime/base/array.h"

/* How far into a text to look for the word that tells its format. */
enum { OPENING_BYTES = 4096 };

/* A file has the signature at `offset`, and `word`, if there is one, somewhere in its opening bytes. */
typedef struct Format {
    const char *name;
    size_t offset;
    const char *signature;
    size_t length;
    const char *word;
} Format;

#define AT(offset, signature) offset, signature, sizeof(signature) - 1

static const Format FORMATS[] = {
    {"a PNG image", AT(0, "\x89PNG")},
    {"a JPEG image", AT(0, "\xff\xd8\xff")},
    {"a WebP image", AT(8, "WEBP")},
    {"a GIF image", AT(0, "GIF8")},
    {"a TIFF image", AT(0, "II*\0")},
    {"a TIFF image", AT(0, "MM\0*")},
    {"a BigTIFF image", AT(0, "II+\0")},
    {"a BigTIFF image", AT(0, "MM\0+")},
    {"an OpenEXR image", AT(0, "v/1\x01")},
    {"a Radiance HDR image", AT(0, "#?RADIANCE")},
    {"a Radiance HDR image", AT(0, "#?RGBE")},
    {"an AVIF image", AT(4, "ftypavi")},
    {"a HEIF image", AT(4, "ftyphei")},
    {"a HEIF image", AT(4, "ftypmif1")},
    {"a JPEG XL image", AT(0, "\xff\x0a")},
    {"a JPEG XL image", AT(4, "JXL \r\n")},
    {"a JPEG 2000 image", AT(4, "jP  \r\n")},
    {"a JPEG 2000 image", AT(0, "\xff\x4f\xff\x51")},
    {"a QOI image", AT(0, "qoif")},
    {"an SVG drawing", AT(0, "<"), "<svg"},
    {"a Windows icon", AT(0, "\0\0\1\0")},
    {"a Photoshop document", AT(0, "8BPS")},
    {"a GIMP document", AT(0, "gimp xcf")},
    {"a DDS texture", AT(0, "DDS ")},
    {"a KTX texture", AT(0, "\xabKTX ")},
    {"a PVR texture", AT(0, "PVR\3")},
    {"an ASTC texture", AT(0, "\x13\xab\xa1\x5c")},
    {"a PKM texture", AT(0, "PKM ")},

    {"a Unity vector field (.vf)", AT(0, "VF_V")},
    {"a Unity distance field (.vf)", AT(0, "VF_F")},
    {"an OpenVDB volume", AT(0, " BDV\0")},
    {"a NumPy array", AT(0, "\x93NUMPY")},

    {"a binary glTF model (.glb)", AT(0, "glTF")},
    {"a glTF model", AT(0, "{"), "\"asset\""},
    {"a glTF model", AT(0, "{"), "\"accessors\""},
    {"an FBX model", AT(0, "Kaydara FBX")},
    {"an FBX model", AT(0, "; FBX")},
    {"a PLY model", AT(0, "ply"), "format "},
    {"an STL model", AT(0, "solid"), "facet"},
    {"a COLLADA model", AT(0, "<"), "<COLLADA"},
    {"a USD scene", AT(0, "#usda")},
    {"a USD scene", AT(0, "PXR-USDC")},
    {"an Alembic scene", AT(0, "Ogawa")},
    {"a Blender document", AT(0, "BLENDER")},

    {"a ZIP archive", AT(0, "PK\3\4")},
    {"a gzip archive", AT(0, "\x1f\x8b")},
    {"a web page", AT(0, "<"), "<html"},
    {"a Git LFS pointer (run `git lfs pull`)", AT(0, "version https://git-lfs")},
};

static bool mentions(const char *bytes, size_t count, const char *word) {
    size_t length = strlen(word);
    for (size_t at = 0; at + length <= MOTE_MIN(count, (size_t)OPENING_BYTES); at++) {
        if (memcmp(bytes + at, word, length) == 0) return true;
    }
    return false;
}

/* It has no signature, but its count of triangles gives its length. */
static bool is_binary_stl(const uint8_t *bytes, size_t count) {
    enum { HEADER_BYTES = 84, TRIANGLE_BYTES = 50 };
    if (count <= HEADER_BYTES) return false;
    uint64_t triangles = 0;
    for (int i = 1; i <= 4; i++) triangles = triangles << 8 | bytes[HEADER_BYTES - i];
    return count == HEADER_BYTES + TRIANGLE_BYTES * triangles;
}

static bool is_netpbm(const char *bytes, size_t count) {
    return count > 3 && bytes[0] == 'P' && bytes[1] && strchr("1234567Ff", bytes[1]) && strchr(" \r\n", bytes[2]);
}

const char *mote_format_name(const void *bytes, size_t count) {
    for (const Format *format = FORMATS; format < FORMATS + MOTE_COUNT(FORMATS); format++) {
        if (count < format->offset + format->length) continue;
        if (memcmp((const char *)bytes + format->offset, format->signature, format->length) != 0) continue;
        if (!format->word || mentions(bytes, count, format->word)) return format->name;
    }
    if (is_binary_stl(bytes, count)) return "an STL model";
    return is_netpbm(bytes, count) ? "a Netpbm image" : NULL;
}
