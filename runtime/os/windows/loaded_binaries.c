#include "runtime/os/loaded_binaries.h"

#include "runtime/os/windows/system.h"

#include <tlhelp32.h>

static HMODULE module_at(const void *address, DWORD flags) {
    HMODULE module = NULL;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | flags, address, &module) ? module : NULL;
}

/* Each module is held while it is read, since another thread may unload it. */
void *mote_binary_that_exports(const char *name) {
    HANDLE modules = CreateToolhelp32Snapshot(TH32CS_SNAPMODULE, 0);
    if (modules == INVALID_HANDLE_VALUE) return NULL;
    HMODULE found = NULL;
    MODULEENTRY32W entry = {.dwSize = sizeof entry};
    for (BOOL more = Module32FirstW(modules, &entry); more && !found; more = Module32NextW(modules, &entry)) {
        HMODULE module = module_at(entry.modBaseAddr, 0);
        if (!module) continue;
        if (GetProcAddress(module, name)) {
            found = module;
        } else {
            FreeLibrary(module);
        }
    }
    CloseHandle(modules);
    return found;
}

MoteAnyFunction *mote_binary_function(void *binary, const char *name) {
    return (MoteAnyFunction *)GetProcAddress(binary, name);
}

bool mote_share_a_binary(MoteAnyFunction *first, MoteAnyFunction *second) {
    const DWORD flags = GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
    return module_at(*(void **)&first, flags) == module_at(*(void **)&second, flags);
}
