/* Finds the stock effects from where this binary is, so that an installation can be moved. They are beside it, in a
 * build tree, a rock or a game's own folder, or else in their place under the same prefix. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <sys/auxv.h>

#include "runtime/script/native/binding.h"

static char stock[PATH_MAX];

/* The loader knows the program itself only by the name that it was called by. */
static const char *own_binary(void) {
    Dl_info own, program;
    if (!dladdr(stock, &own)) return NULL;
    const void *entry = (const void *)getauxval(AT_PHDR); // NOLINT(performance-no-int-to-ptr)
    return dladdr(entry, &program) && program.dli_fbase == own.dli_fbase ? "/proc/self/exe" : own.dli_fname;
}

static bool look_in(const char *folder, size_t length, const char *name) {
    char path[PATH_MAX];
    int written = snprintf(path, sizeof path, "%.*s/%s", (int)length, folder, name);
    if (written > 0 && written < PATH_MAX && realpath(path, stock)) return true;
    stock[0] = '\0';
    return false;
}

/* A library's path may be relative, so this runs at load, before the host can change its working folder. */
__attribute__((constructor)) static void find_stock(void) {
    static const char *const binary_folders[] = {"/" MOTE_PROGRAM_FOLDER, "/" MOTE_MODULE_FOLDER,
                                                 "/" MOTE_LIBRARY_FOLDER, NULL};
    char folder[PATH_MAX];
    const char *binary = own_binary();
    char *last_slash = binary && realpath(binary, folder) ? strrchr(folder, '/') : NULL;
    if (!last_slash) return;
    *last_slash = '\0';
    size_t length = strlen(folder);
    if (look_in(folder, length, "mote-effects")) return;
    for (const char *const *ending = binary_folders; *ending; ending++) {
        if (strlen(*ending) > length) continue;
        size_t prefix = length - strlen(*ending);
        if (strcmp(folder + prefix, *ending) == 0 && look_in(folder, prefix, MOTE_STOCK_FOLDER)) return;
    }
}

void open_stock(lua_State *L) {
    lua_pushstring(L, stock[0] ? stock : NULL);
    lua_setfield(L, -2, "stock");
}
