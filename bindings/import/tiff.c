/* Decodes a TIFF that is in memory, to straight alpha. */
#include <stdio.h>
#include <string.h>
#include <tiffio.h>

#include "bindings/import/codecs.h"
#include "runtime/base/array.h"
#include "runtime/script/native/binding.h"

typedef struct Source {
    const char *bytes;
    toff_t count, at;
} Source;

static tmsize_t read_source(thandle_t handle, void *into, tmsize_t wanted) {
    Source *source = handle;
    if (source->at >= source->count || wanted <= 0) return 0;
    toff_t count = MOTE_MIN((toff_t)wanted, source->count - source->at);
    memcpy(into, source->bytes + source->at, count);
    source->at += count;
    return (tmsize_t)count;
}

static toff_t seek_source(thandle_t handle, toff_t offset, int whence) {
    Source *source = handle;
    if (whence == SEEK_CUR) offset += source->at;
    if (whence == SEEK_END) offset += source->count;
    return source->at = offset;
}

static toff_t measure_source(thandle_t handle) { return ((Source *)handle)->count; }

static int close_source(thandle_t handle) {
    (void)handle;
    return 0;
}

/* libtiff multiplies straight colours by their alpha, unless it believes that to be done. Gives whether it was. */
static bool leave_colors_alone(TIFF *tiff) {
    uint16_t count = 0;
    const uint16_t *kinds = NULL;
    if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) || count != 1) return false;
    if (kinds[0] == EXTRASAMPLE_ASSOCALPHA) return true;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_ASSOCALPHA});
    return false;
}

static void unpack_pixel(uint8_t pixel[4], bool is_premultiplied) {
    uint32_t packed = 0;
    memcpy(&packed, pixel, sizeof packed);
    for (int c = 0; c < 4; c++) pixel[c] = (uint8_t)(packed >> 8 * c);
    if (is_premultiplied) mote_pixel_unpremultiply(pixel);
}

#define FAIL_CORRUPT() MOTE_FAIL(MOTE_BAD_IMAGE, "is a TIFF that is corrupt or cut short")

/* libtiff flips an image, but would not turn one. */
static MoteStatus check_form(TIFF *tiff) {
    char reason[1024] = "it is stored on its side";
    uint16_t orientation = ORIENTATION_TOPLEFT;
    TIFFGetField(tiff, TIFFTAG_ORIENTATION, &orientation);
    if (orientation < ORIENTATION_LEFTTOP && TIFFRGBAImageOK(tiff, reason)) return MOTE_OK;
    return MOTE_FAIL(MOTE_BAD_IMAGE, "is a form of TIFF that mote does not read (%s): save it as a PNG", reason);
}

static MoteStatus read_pixels(TIFF *tiff, uint32_t most, MoteImage *image) {
    uint32_t width = 0;
    uint32_t height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    uint64_t piece = TIFFIsTiled(tiff) ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff);
    if (width > most || height > most || piece > sizeof(uint64_t) * most * most) {
        return MOTE_FAIL(MOTE_BAD_IMAGE, "is a TIFF that is too large: the limit is %u pixels a side", most);
    }
    MOTE_TRY(check_form(tiff));
    if (mote_image_create(image, (int)width, (int)height) != MOTE_OK) return FAIL_CORRUPT();
    bool is_premultiplied = leave_colors_alone(tiff);
    if (!TIFFReadRGBAImageOriented(tiff, width, height, (void *)image->pixels, ORIENTATION_TOPLEFT, true))
        return FAIL_CORRUPT();
    for (size_t i = 0; i < (size_t)width * height; i++) unpack_pixel(image->pixels + 4 * i, is_premultiplied);
    return MOTE_OK;
}

int decode_tiff(lua_State *L) {
    size_t count = 0;
    Source source = {.bytes = luaL_checklstring(L, 1, &count)};
    source.count = count;
    uint32_t most = (uint32_t)luaL_checkinteger(L, 2);
    MoteImage *image = push_image(L);
    TIFFSetErrorHandler(NULL);
    TIFFSetWarningHandler(NULL);
    /* It never writes in this mode, but it wants a function for that. */
    TIFF *tiff = TIFFClientOpen("texture", "rm", &source, read_source, read_source, seek_source, close_source,
                                measure_source, NULL, NULL);
    MoteStatus status = tiff ? read_pixels(tiff, most, image) : FAIL_CORRUPT();
    if (tiff) TIFFClose(tiff);
    if (status == MOTE_OK) return 1;
    lua_pushnil(L);
    lua_pushstring(L, mote_failure());
    return 2;
}
