// What the CPU and the GPU both read. This file is valid GLSL (std430) and, through runtime/gpu/gl/layout.h, valid C.
// Times are whole seconds plus a float, and places whole metres plus a float, so that neither decays with size.

#define PAGE_SLOTS 64u
#define SLAB_BITS 17u // a page's number is its slab's above these, and its index in the slab below them
#define MERGE_PAGES 12u
#define GROUP_THREADS 256u

// The birth time of a slot whose particle has died, and the lifetime of one that never will.
#define DEAD (-3e38f)
#define ENDLESS 1e30f

// The last bit of a birth time says that the particle is still where it was born, and owes the motion of all its age.
#define UNMOVED 1u

// Each emitter instance has a set of these counters.
#define COUNTER_LIVING 0u
#define COUNTER_CURSOR 1u   // see ChildJob
#define COUNTER_CHILDREN 2u // those that have been given ids, which the CPU's own ids leave out
#define COUNTER_FAULT 3u    // the highest number that its Lua has failed with, since the CPU cleared it
#define COUNTER_WORDS 4u

// The vec4s of one record in an emitter's table, besides its head.
#define RECORD_VECTORS 7u

// The flags of a birth job.
#define BIRTHS_WAIT 1u   // for the step to move them
#define BIRTHS_MIX_IN 2u // with children
#define BIRTH_FLAG_BITS 2u

// Birth values that are needed after birth. Each is also the number of its random stream.
#define BIRTH_VALUE_LIFETIME 0u
#define BIRTH_VALUE_MASS 1u
#define BIRTH_VALUE_ANGLE 2u
#define BIRTH_VALUE_SPIN 3u
#define BIRTH_VALUE_COUNT 4u

#define BINDING_SLOTS 0
#define BINDING_COLUMNS 1
#define BINDING_PAGES 2
#define BINDING_ROWS 3
#define BINDING_COUNTS 4
#define BINDING_JOBS 5
#define BINDING_LISTS 6
#define BINDING_TOTALS 7

#define UNIFORM_VIEW 0
#define UNIFORM_BIRTH 1
#define UNIFORM_MOTION 2
#define UNIFORM_APPEARANCE 3
#define UNIFORM_GRAVITY 4
#define UNIFORM_INIT 5
#define UNIFORM_UPDATE 6
#define UNIFORM_LOOK_FUNCTION 7
#define UNIFORM_PIXEL_FUNCTION 8
#define UNIFORM_WORLD_PHYSICS 9
#define UNIFORM_DEPTH 10
#define UNIFORM_PROP 11
#define UNIFORM_TRIGGER_BUFFER 13

#define UNIT_TABLES 0
#define UNIT_DEPTH 1
#define UNIT_SURFACE 2
#define UNIT_ACCUMULATORS 3
#define UNIT_ASSET_BUFFER 4
#define UNIT_DEPTH_COPY 5
#define UNIT_NORMALS 6
#define UNIT_REDUCED 7
#define UNIT_SHIFTS UNIT_REDUCED
#define UNIT_PICTURE_COPY UNIT_ACCUMULATORS
#define UNIT_SPRITES 10 // and the units after it

// The sprite textures of one draw call. GL promises a shader 16 textures in all. A software driver compiles a shader
// again for each mix of textures, so it gets fewer.
#define MOST_TEXTURE_SLOTS 12u
#define SOFTWARE_TEXTURE_SLOTS 4u
#define FRAGMENT_TEXTURE_SLOTS 8u // since its storage takes a texture too

// A program that runs a `pixel` has slots for one emitter's texture, mask and erosion, and then those that it names.
#define MATERIAL_TEXTURE_SLOTS 3u
#define MOST_NAMED_TEXTURES 8u
#define UNIT_NAMED_TEXTURES 13

// See render/splats/accumulators.glsl.
#define BOUNDS_WORDS 8u

// The splat pass leaves a page's larger sprites to one of two later passes.
#define PASS_WIDE 0u
#define PASS_QUADS 1u
#define PASS_COUNT 2u

// A slab's lists buffer holds, for each pass in turn: an indirect command, a bit for each page, and page numbers.
#define COMMAND_WORDS 8u
#define FLAG_WORDS(pages) (((pages) + 31u) / 32u)
#define LIST_COMMAND(pass) ((pass)*COMMAND_WORDS)
#define LIST_FLAGS(pass, pages) (LIST_COMMAND(PASS_COUNT) + (pass)*FLAG_WORDS(pages))
#define LIST_PAGES(pass, pages) (LIST_FLAGS(PASS_COUNT, pages) + (pass) * (pages))

// Sprites up to this many pixels across are splatted by the thread that finds them.
#define NARROW_PIXELS 4.0f

// The threads that share a wider splat.
#define WARP_THREADS 32u
#define WARPS (GROUP_THREADS / WARP_THREADS)

// A page's flags.
#define PAGE_IS_LOCAL 1u  // its positions are in the emitter's frame
#define PAGE_HAS_LOOKS 2u // see emit_data.glsl

// Up to PAGE_SLOTS particles of one emitter instance, in birth order.
struct Page {
    uint row;
    uint filled; // slots in use, living or dead
    uint epoch;  // the second of the emitter's clock that birth times count from
    uint flags;
    ivec3 origin;                         // what positions are relative to
    uint index;                           // in its slab
    vec2 birth_values[BIRTH_VALUE_COUNT]; // the ends of the ranges that these particles drew from
};

// Where a slot's `position, birth time` and its `velocity, id` are, in vec4s, and where its columns are, in words.
#define position_index(page, slot) ((page)*2u * PAGE_SLOTS + (slot))
#define motion_index(page, slot) (position_index(page, slot) + PAGE_SLOTS)
#define column_index(page, slot, column, count) (((page) * (count) + (column)) * PAGE_SLOTS + (slot))

// The fragment back end writes whole texels, so there each slot has four columns side by side.
#define grouped_column_index(page, slot, column, count) \
    (((page) * (((count) + 3u) / 4u) + (column) / 4u) * 4u * PAGE_SLOTS + (slot)*4u + (column) % 4u)

// A row is one emitter instance: a vec4 for each param and for the instance's time, last first, then this head, and
// then a CoordinateFrame for each node that it reads. A row's address is that of its head.
#define ROW_HEAD_VECTORS 4u
#define FRAME_VECTORS 4u
struct RowHead {
    uint seconds; // the clock at the end of the step
    float fraction;
    float dt;
    uint seed;
    vec3 force;
    float scale; // of sprites; 0 while hidden
    uint table;  // the address of its emitter's
    uint counters;
    vec2 texture_levels;   // of its sprites and of its trails: the level of detail at which a cell is one texel
    uint tint_rg, tint_ba; // its instance's, in sRGB, with 16 bits for each
    uint feels_world;      // 1 if the world's gravity, forces and colliders act on it, and otherwise 0
    uint unused;
};

struct CoordinateFrame {
    vec4 axes[3]; // the columns of the basis; the three w are the position's fraction
    ivec3 origin;
    uint upright; // whether the basis is the identity
};

// One page of a kernel's work. Each kernel says what the last two mean to it.
struct PageJob {
    uint page; // in its slab
    uint row;  // the address
    uint position;
    uint detail;
};

// Evenly spaced births into one page, along a straight piece of the emitter's path.
// A path is a run of vec4s that jobs may share, in the least of these forms that will do:
#define PATH_POSITION 1u // the emitter's position, where it is not turned or scaled
#define PATH_FRAME 3u    // its frame, laid out as CoordinateFrame.axes
#define PATH_WHOLE 8u    // its frames at the first and last birth, its velocity, and one to add to each particle's
#define PATH_RIBBON 9u   // all that, then the first birth's arc length, what each adds to it, and their ribbon strip
// The last word of PATH_WHOLE is 0, or the address of a copy of the row with the params that an `emit` saw.
#define PATH_LENGTH_BITS 4u
#define JOB_COUNT_BITS 7u
struct BirthJob {
    uint slots; // the first, above JOB_COUNT_BITS that say how many
    uint path;  // where it starts, above PATH_LENGTH_BITS that say which form it has
    uint id;
    uint row;       // the address, above BIRTH_FLAG_BITS
    float birth;    // of the first, from the page's epoch
    float interval; // between births
    float age;      // of the first, at the end of the step
    uint room;      // the emitter's capacity, less the step's earlier births
};

// Evenly spaced births of a stateless emitter, in one frame.
#define STATELESS_RUN_VECTORS 7u
struct StatelessRun {
    CoordinateFrame frame;
    vec3 extra_velocity; // added to each particle's velocity
    uint row;            // the address
    uint page;           // the number of its first
    uint count;
    uint id;
    float interval;
    uint seconds; // the age of its first particle
    float fraction;
    uint unused[2];
};

// Moves the living of several pages to the front of the first, in order.
struct MergeJob {
    uint count;
    uint epoch;
    uint filled;
    uint unused;
    uint pages[MERGE_PAGES];
};

struct View {
    mat4 to_clip; // from world axes, with the eye at the origin
    ivec3 eye_origin;
    float handedness; // -1 where the camera shows the world mirrored
    vec3 eye_fraction;
    float splat_limit; // in pixels across; larger sprites are quads
    vec2 size;
    vec2 pixels_per_unit; // at a clip w of 1
    ivec2 corner;         // of the viewport
    uint depth_test;
    uint has_depth_copy; // of this draw's scene
    vec3 forward;
    uint is_shadow; // it is a light's, and its surface a shadow map
    uint is_multisampled;
    float far_depth;   // 1, or 0 under reversed Z
    vec2 flip;         // -1 for an axis along which the picture is stored mirrored, its sprites too
    float least_z;     // of clip space, over w: -1 or 0
    float up;          // -1 where the world's Y points down
    uint gamma_space;  // the surface holds sRGB values, which shaders must encode
    float resolution;  // the surface's size, as a share of the picture's
    vec2 depth_tilt;   // what clip x and y each add to clip z, where the near plane is oblique
    uint takes_shifts; // the surface is that of the hazes: see render/materials/distortion.glsl
    float unused;
    vec4 from_screen[3]; // the columns that take clip x, clip y and the distance ahead to a place, as from the eye
    vec4 fog_color;      // as the surface holds it. Its alpha is the most that it hides: 0 where there is no fog
    float fog_density;   // for each metre, or 0 where it thickens evenly over a length
    float fog_start;
    float fog_length;
    float fog_unused;
};
