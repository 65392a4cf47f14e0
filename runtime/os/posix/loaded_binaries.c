#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#include "runtime/os/loaded_binaries.h"

#include <dlfcn.h>
#include <link.h>

#include "runtime/os/paths.h"

typedef struct Search {
    int to_skip;
    MotePath path;
} Search;

/* The loader holds a lock meanwhile, so this may not open the binary itself. */
static int copy_path(struct dl_phdr_info *binary, size_t size, void *user) {
    (void)size;
    Search *search = user;
    if (search->to_skip-- > 0) return 0;
    (void)mote_path_format(&search->path, "%s", binary->dlpi_name);
    return 1;
}

static const void *base_of(const void *address) {
    Dl_info info;
    return dladdr(address, &info) ? info.dli_fbase : NULL;
}

/* dlsym also looks in the libraries that a binary needs, so this checks where the function lies. */
static bool exports(void *binary, const char *name) {
    const void *function = dlsym(binary, name);
    const struct link_map *map = NULL;
    return function && dlinfo(binary, RTLD_DI_LINKMAP, &map) == 0 && base_of(function) == base_of(map->l_ld);
}

void *mote_binary_that_exports(const char *name) {
    for (int index = 0;; index++) {
        Search search = {.to_skip = index};
        if (!dl_iterate_phdr(copy_path, &search)) return NULL;
        void *binary = dlopen(search.path.text[0] ? search.path.text : NULL, RTLD_LAZY | RTLD_NOLOAD);
        if (!binary) continue;
        if (exports(binary, name)) return binary;
        dlclose(binary);
    }
}

MoteAnyFunction *mote_binary_function(void *binary, const char *name) {
    MoteAnyFunction *function = NULL;
    *(void **)&function = dlsym(binary, name);
    return function;
}

bool mote_share_a_binary(MoteAnyFunction *first, MoteAnyFunction *second) {
    return base_of(*(void **)&first) == base_of(*(void **)&second);
}
