// Short loops, written out. The shared kernels tell NVIDIA's compiler to unroll no loop, which halves the time that it
// takes, and an array that a real loop indexes is kept in memory and not in registers.
#ifndef HAS_REPEAT
#define HAS_REPEAT
#define ONCE_WITH(i, value, statement) \
    { \
        const uint i = value; \
        statement; \
    }
#define REPEAT_2(i, statement) ONCE_WITH(i, 0u, statement) ONCE_WITH(i, 1u, statement)
#define REPEAT_3(i, statement) REPEAT_2(i, statement) ONCE_WITH(i, 2u, statement)
#define REPEAT_4(i, statement) REPEAT_3(i, statement) ONCE_WITH(i, 3u, statement)
#define REPEAT_7(i, statement) \
    REPEAT_4(i, statement) ONCE_WITH(i, 4u, statement) ONCE_WITH(i, 5u, statement) ONCE_WITH(i, 6u, statement)
#endif
