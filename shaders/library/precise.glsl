// For arithmetic that depends on how each operation rounds. Declare its results `precise`, and put `rounded` around
// every part that a compiler must not merge with the rest, as it would turn `(a + b) - a` into `b`. A function's
// argument is such a part too, since the call is inlined.
#ifndef HAS_PRECISE
#define HAS_PRECISE
#ifdef FRAGMENT_BACKEND
// Nothing sets this, so it is zero. A compiler cannot know that, and so cannot see through `rounded`.
uniform uint unknown_zero;
#define rounded(x) uintBitsToFloat(floatBitsToUint(x) | unknown_zero)

// The same for a divisor. A compiler cannot tell that it equals the dividend, and so turn 0 / 0 into 1.
#define rounded_divisor(x) uintBitsToFloat(floatBitsToUint(x) + unknown_zero)

// GLSL 3.30 and GLSL ES 3.00 have neither of these. Like the built-in, this `fma` may round once or twice.
#define precise
#define fma(a, b, c) rounded((a) * (b) + (c))
#else
#define rounded(x) (x)
#define rounded_divisor(x) (x)
#endif
#endif
