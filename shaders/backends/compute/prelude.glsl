// What every shader of the compute back end starts with. Storage is in storage blocks, which threads write directly.
// backends/fragment/prelude.glsl has the same names.
#define THREAD gl_GlobalInvocationID.x

// Declares a list in storage. Its access is `readonly`, `writeonly` or READS_AND_WRITES.
#define READS_AND_WRITES
#define STORAGE(at, access, Type, name) \
    layout(std430, binding = at) restrict access buffer name##_block { Type name[]; }
#define READ(name, index) name[index]

// The items of a list, each of which takes this many vec4s.
#define LENGTH(name, vectors) uint(name.length())

// A thread has two writes, besides its slot: see layout/outputs.glsl. The first may be several vec4s from one index on.
#define WRITE_FIRST(name, index, value) name[index] = value
#define WRITE_SECOND(name, index, value) name[index] = value
#define WRITE_VECTORS_FROM(index)
#define WRITE_VECTOR(name, index, value) name[index] = value

// False if the thread's writes of this many vec4s from an index on would be lost, so that it need not work them out.
#define KEEPS_VECTORS(index, count) true

// A list of texels that any shader can read, and takes no binding of storage.
#define WORD_LIST usamplerBuffer
#define FLOAT_LIST samplerBuffer
#define WORDS_AT(list, index) texelFetch(list, int(index))
#define FLOATS_AT(list, index) texelFetch(list, int(index))

#define COLUMN_INDEX column_index
