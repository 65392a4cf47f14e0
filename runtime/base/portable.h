/* What GCC, Clang and MSVC each spell in their own way. No other file may use a compiler's extensions. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

#ifdef _WIN32
#include <malloc.h>
#define MOTE_EXPORT /* a .def file lists each DLL's exports */
#define MOTE_ALIGNED_ALLOC(alignment, bytes) _aligned_malloc(bytes, alignment)
#define MOTE_ALIGNED_FREE(memory) _aligned_free(memory)
#else
#define MOTE_EXPORT __attribute__((visibility("default")))
#define MOTE_ALIGNED_ALLOC(alignment, bytes) aligned_alloc(alignment, bytes)
#define MOTE_ALIGNED_FREE(memory) free(memory)
#endif

/* Goes before a function that formats as printf does. It takes the places of the format and of the first value. */
#if defined(_MSC_VER)
#define MOTE_PRINTF(text, values)
#elif defined(__MINGW32__) && !defined(__clang__)
#define MOTE_PRINTF(text, values) __attribute__((format(gnu_printf, text, values)))
#else
#define MOTE_PRINTF(text, values) __attribute__((format(printf, text, values)))
#endif

/* After `MOTE_WEAK(f)`, `MOTE_IF_LINKED(f)` is that function, or null if the program has none. With MSVC it is null. */
#ifdef _MSC_VER
#define MOTE_WEAK(function)
#define MOTE_IF_LINKED(function) NULL
#else
#define MOTE_WEAK(function) __attribute__((weak)) __typeof__(function)(function);
#define MOTE_IF_LINKED(function) function
#endif

/* `MOTE_AT_LOAD(name) { ... }` defines a function that runs as the binary is loaded. The functions that count zeros
 * take any word but 0. */
#ifdef _MSC_VER
#include <intrin.h>
#define MOTE_ALWAYS_INLINE static __forceinline
#define MOTE_UNREACHABLE() __assume(0)
#define MOTE_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#pragma section(".CRT$XCU", read)
#define MOTE_AT_LOAD(name) \
    static void name(void); \
    __pragma(comment(linker, "/include:mote_at_load_" #name)) __declspec(allocate(".CRT$XCU")) void ( \
        *mote_at_load_##name)(void) = name; \
    static void name(void)

static inline uint32_t mote_trailing_zeros(uint64_t word) {
    unsigned long place;
    _BitScanForward64(&place, word);
    return place;
}

static inline uint32_t mote_leading_zeros(uint64_t word) {
    unsigned long place;
    _BitScanReverse64(&place, word);
    return 63 - place;
}
#else
#define MOTE_ALWAYS_INLINE __attribute__((always_inline)) static inline
#define MOTE_UNREACHABLE() __builtin_unreachable()
#define MOTE_PREFETCH(address) __builtin_prefetch(address)
#define MOTE_AT_LOAD(name) __attribute__((constructor)) static void name(void)

static inline uint32_t mote_trailing_zeros(uint64_t word) { return (uint32_t)__builtin_ctzll(word); }
static inline uint32_t mote_leading_zeros(uint64_t word) { return (uint32_t)__builtin_clzll(word); }
#endif
