/* Linked into sanitized programs. Once a driver is unloaded, LeakSanitizer takes all that its globals held for leaks.
 */
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void *handle) {
    (void)handle;
    return 0;
}
