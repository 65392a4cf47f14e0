#include "runtime/script/mods/zips/memory_file.h"

static voidpf open_file(voidpf file, const void *name, int mode) {
    (void)name;
    (void)mode;
    return file;
}

static size_t bytes_ahead(const MemoryFile *file, size_t most) {
    return MOTE_MIN(most, file->bytes.count - file->position);
}

static uLong read_file(voidpf opaque, voidpf stream, void *into, uLong most) {
    (void)opaque;
    MemoryFile *file = stream;
    size_t count = bytes_ahead(file, most);
    if (count > 0) memcpy(into, file->bytes.items + file->position, count);
    file->position += count;
    return (uLong)count;
}

static uLong write_file(voidpf opaque, voidpf stream, const void *from, uLong count) {
    (void)opaque;
    MemoryFile *file = stream;
    size_t over = bytes_ahead(file, count);
    if (over > 0) memcpy(file->bytes.items + file->position, from, over);
    if (count > over && mote_bytes_append(&file->bytes, (const char *)from + over, count - over) != MOTE_OK) return 0;
    file->position += count;
    return count;
}

static ZPOS64_T tell_position(voidpf opaque, voidpf stream) {
    (void)opaque;
    return ((const MemoryFile *)stream)->position;
}

/* minizip steps back with an offset that has wrapped around, in 32 bits where a long has no more. */
static long seek_position(voidpf opaque, voidpf stream, ZPOS64_T offset, int origin) {
    (void)opaque;
    MemoryFile *file = stream;
    if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset = (uint32_t)(file->position + offset);
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset += file->bytes.count;
    if (offset > file->bytes.count) return -1;
    file->position = (size_t)offset;
    return 0;
}

/* It serves to close the file, and to ask for its error. */
static int succeed(voidpf opaque, voidpf stream) {
    (void)opaque;
    (void)stream;
    return 0;
}

zlib_filefunc64_def memory_file_functions(MemoryFile *file) {
    return (zlib_filefunc64_def){open_file,     read_file, write_file, tell_position,
                                 seek_position, succeed,   succeed,    file};
}
