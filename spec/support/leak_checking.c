/* Linked into sanitized programs, so that LeakSanitizer reports our leaks alone. */
#include <dlfcn.h>

#define EXPORTED __attribute__((visibility("default")))

/* Once a driver is unloaded, all that its globals held looks lost. */
EXPORTED int dlclose(void *handle) {
    (void)handle;
    return 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): LeakSanitizer looks for these names. */
/* SDL never shuts D-Bus down, since the program might be using it too. */
EXPORTED const char *__lsan_default_suppressions(void) { return "leak:libdbus-1.so\n"; }
/* Up to GCC 13, the sanitizer sometimes misreads the size of a driver's thread-local block, and crashes scanning it. */
EXPORTED const char *__lsan_default_options(void) { return "print_suppressions=0:intercept_tls_get_addr=0"; }
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
