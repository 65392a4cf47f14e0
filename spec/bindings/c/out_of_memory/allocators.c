#include "allocators.h"

#include <errno.h>
#include <glad/gl.h>
#include <stb_image_write.h>
#include <string.h>

Counters c_counters, lua_ledger;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's --wrap sets these names. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void *block);
lua_State *__real_lua_newstate(lua_Alloc allocate, void *user);
int __real_gladLoadGL(GLADloadfunc load);
int __real_gladLoadGLES2(GLADloadfunc load);
int __real_stbi_write_png_to_func(stbi_write_func *write, void *user, int width, int height, int channels,
                                  const void *pixels, int stride);

static lua_Alloc mods_allocator;
static bool is_for_a_mod;

/* glad and stb's PNG writer do not check their allocations, so none of theirs is refused. */
static bool is_exempt;

static bool refuses(Counters *counters, long times) {
    if (is_exempt && counters == &c_counters) return false;
    counters->requests++;
    bool refusing = counters->refuse_at > 0 && counters->requests >= counters->refuse_at && counters->refused < times;
    counters->refused += refusing;
    if (refusing) errno = ENOMEM;
    return refusing;
}

static void *counted(Counters *counters, void *block) {
    counters->blocks += block != NULL;
    return block;
}

void *__wrap_malloc(size_t size) { return refuses(&c_counters, 1) ? NULL : counted(&c_counters, __real_malloc(size)); }

void *__wrap_calloc(size_t count, size_t size) {
    return refuses(&c_counters, 1) ? NULL : counted(&c_counters, __real_calloc(count, size));
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return refuses(&c_counters, 1) ? NULL : counted(&c_counters, __real_aligned_alloc(alignment, size));
}

char *__wrap_strdup(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = __wrap_malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void __wrap_free(void *block) {
    c_counters.blocks -= block != NULL;
    __real_free(block);
}

void *__wrap_realloc(void *block, size_t size) {
    if (!is_for_a_mod && refuses(&c_counters, 1)) return NULL;
    return block ? __real_realloc(block, size) : counted(&c_counters, __real_realloc(NULL, size));
}

/* Lua collects its garbage and asks again, so it takes two refusals to make an error. */
static bool refuses_lua(const void *block, size_t old_size, size_t size) {
    return size > (block ? old_size : 0) && refuses(&lua_ledger, 2);
}

static void *allocate_for_host(void *user, void *block, size_t old_size, size_t size) {
    if (refuses_lua(block, old_size, size)) return NULL;
    if (size > 0) return block ? __real_realloc(block, size) : counted(user, __real_malloc(size));
    lua_ledger.blocks -= block != NULL;
    __real_free(block);
    return NULL;
}

lua_State *new_counted_state(void) { return __real_lua_newstate(allocate_for_host, &lua_ledger); }

static void *allocate_for_mod(void *user, void *block, size_t old_size, size_t size) {
    if (refuses_lua(block, old_size, size)) return NULL;
    is_for_a_mod = true;
    block = mods_allocator(user, block, old_size, size);
    is_for_a_mod = false;
    return block;
}

/* The requests of a mod's state are Lua's, though its blocks come through mote's C. */
lua_State *__wrap_lua_newstate(lua_Alloc allocate, void *user) {
    mods_allocator = allocate;
    return __real_lua_newstate(allocate_for_mod, user);
}

static int load_exempt(int (*load_all)(GLADloadfunc), GLADloadfunc load) {
    is_exempt = true;
    int version = load_all(load);
    is_exempt = false;
    return version;
}

int __wrap_gladLoadGL(GLADloadfunc load) { return load_exempt(__real_gladLoadGL, load); }
int __wrap_gladLoadGLES2(GLADloadfunc load) { return load_exempt(__real_gladLoadGLES2, load); }

int __wrap_stbi_write_png_to_func(stbi_write_func *write, void *user, int width, int height, int channels,
                                  const void *pixels, int stride) {
    is_exempt = true;
    int written = __real_stbi_write_png_to_func(write, user, width, height, channels, pixels, stride);
    is_exempt = false;
    return written;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
