// What the CPU and the GPU both read. This file is valid GLSL (std430) and, through runtime/gpu/layout.h, valid C.
// Times are whole seconds plus a float, and places whole metres plus a float, so that neither decays with size.

#define PAGE_SLOTS 64u
#define MERGE_PAGES 12u
#define GROUP_THREADS 256u

// The birth time of a slot whose particle has died, and the lifetime of one that never will.
#define DEAD (-3e38f)
#define ENDLESS 1e30f

// Birth values that are needed after birth. Each is also the number of its random stream.
#define KEPT_LIFETIME 0u
#define KEPT_MASS 1u
#define KEPT_ANGLE 2u
#define KEPT_SPIN 3u
#define KEPT_COUNT 4u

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
#define UNIFORM_LOOK 3
#define UNIFORM_GRAVITY 4

#define UNIT_SPRITE 0
#define UNIT_DEPTH 1
#define UNIT_SURFACE 2
#define UNIT_LIGHT 3

// See library/light.glsl.
#define BOUNDS_WORDS 4u

// The splat pass leaves a page's larger sprites to one of two later passes.
#define PASS_WIDE 0u
#define PASS_QUADS 1u
#define PASS_COUNT 2u

// A slab's lists buffer holds, for each pass in turn: an indirect command, a bit for each page, and page numbers.
#define COMMAND_WORDS 8u
#define MARK_WORDS(pages) (((pages) + 31u) / 32u)
#define LIST_COMMAND(pass) ((pass)*COMMAND_WORDS)
#define LIST_MARKS(pass, pages) (LIST_COMMAND(PASS_COUNT) + (pass)*MARK_WORDS(pages))
#define LIST_PAGES(pass, pages) (LIST_MARKS(PASS_COUNT, pages) + (pass) * (pages))

// Sprites up to this many pixels across are splatted by the thread that finds them.
#define NARROW_PIXELS 4.0f

// The threads that share a wider splat.
#define TEAM_THREADS 32u
#define TEAMS (GROUP_THREADS / TEAM_THREADS)

// Up to PAGE_SLOTS particles of one emitter instance, in birth order.
struct Page {
    uint row;
    uint filled;           // slots in use, living or dead
    uint epoch;            // the second of the emitter's clock that birth times count from
    uint local;            // whether positions are in the emitter's frame
    ivec3 origin;          // what positions are relative to
    uint index;            // in its slab
    vec2 kept[KEPT_COUNT]; // the ends of the ranges that these particles drew from
};

// A row is one emitter instance: this head, then a Frame for each node that it reads, then a vec4 for each param.
struct RowHead {
    uint seconds; // the clock at the end of the step
    float fraction;
    float dt;
    uint seed;
    vec3 force;
    float scale; // of sprites; 0 while hidden
};

struct Frame {
    vec4 axes[3]; // the columns of the basis; the three w are the position's fraction
    ivec3 origin;
    uint upright; // whether the basis is the identity
};

// Evenly spaced births into one page, along a straight piece of the emitter's path.
// A path is a run of vec4s that jobs may share, in the least of three forms that will do:
#define PATH_PLACE 1u // the emitter's position, where it is not turned or scaled
#define PATH_FRAME 3u // its frame, laid out as Frame.axes
#define PATH_WHOLE 8u // its frames at the first and last birth, its velocity, and one to add to each particle's
#define PATH_LENGTH_BITS 4u
#define JOB_COUNT_BITS 7u
struct BirthJob {
    uint slots; // the first, above JOB_COUNT_BITS that say how many
    uint path;  // where it starts, above PATH_LENGTH_BITS that say which form it has
    uint id;
    uint row;
    float birth;    // of the first, from the page's epoch
    float interval; // between births
    float age;      // of the first, at the end of the step
    uint room;      // the emitter's capacity, less the step's earlier births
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
    float turn; // -1 where the camera shows the world mirrored
    vec3 eye_fraction;
    float splat_limit; // in pixels across; larger sprites are quads
    vec2 size;
    vec2 pixels_per_unit; // at a clip w of 1
    ivec2 corner;         // of the viewport
    uint depth_test;
    uint unused;
};
