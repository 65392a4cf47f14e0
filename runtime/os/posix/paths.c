#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#include "runtime/os/paths.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

_Static_assert(sizeof(MotePath) >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

static bool empty_unless(bool found, MotePath *path) {
    if (!found) path->text[0] = '\0';
    return found;
}

bool mote_real_path(const char *path, MotePath *real) { return empty_unless(realpath(path, real->text), real); }

bool mote_path_from_environment(const char *name, MotePath *path) {
    const char *value = getenv(name);
    mote_path_format(path, "%s", value ? value : "");
    return value;
}

bool mote_working_folder(MotePath *folder) { return empty_unless(getcwd(folder->text, sizeof folder->text), folder); }

bool mote_cache_folder(MotePath *folder) {
    const char *caches = getenv("XDG_CACHE_HOME");
    if (caches && *caches == '/') return mote_path_format(folder, "%s", caches);
    const char *home = getenv("HOME");
    return empty_unless(home && *home == '/' && mote_path_format(folder, "%s/.cache", home), folder);
}

bool mote_temporary_folder(MotePath *folder) {
    const char *chosen = getenv("TMPDIR");
    return mote_path_format(folder, "%s", chosen && *chosen ? chosen : "/tmp");
}

bool mote_path_fold_case(const char *path, MotePath *folded) { return mote_path_format(folded, "%s", path); }

bool mote_path_to_utf8(const char *path, MotePath *utf8) { return mote_path_format(utf8, "%s", path); }

/* The dynamic loader knows the program itself only by the name that it was called by. */
static const char *own_binary(void) {
    static const char in_this_binary = 0;
    Dl_info own, program;
    if (!dladdr(&in_this_binary, &own)) return NULL;
    const void *entry = (const void *)getauxval(AT_PHDR); // NOLINT(performance-no-int-to-ptr)
    return dladdr(entry, &program) && program.dli_fbase == own.dli_fbase ? "/proc/self/exe" : own.dli_fname;
}

bool mote_binary_folder(MotePath *folder) {
    const char *binary = own_binary();
    char *last_slash = binary && mote_real_path(binary, folder) ? strrchr(folder->text, '/') : NULL;
    if (last_slash) *last_slash = '\0';
    return empty_unless(last_slash, folder);
}
