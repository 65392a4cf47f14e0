// What the CPU and the GPU both read of children and events. Like particles.glsl, this is also C.

#ifndef CHILDREN_LAYOUT
#define CHILDREN_LAYOUT

// A trigger channel is where an emitter's triggers go. Channel 0 is for events, and each child emitter has one.
#define MAX_CHANNELS 9u
#define EVENT_CHANNEL 0u

// The most children that one particle gives in one step, which is what its tally has room for.
#define MAX_CHILDREN_PER_STEP 16777215u

// In a step, a page job's detail is the source of its events, below the first slot that it is to move.
#define SOURCE_BITS 26u

#define BINDING_SUMS BINDING_LISTS
#define BINDING_RECORDS BINDING_TOTALS

// The flags of a record for children.
#define GIVES_COLOR 1u
#define GIVES_SIZE 2u
#define GIVES_NORMAL 4u
#define IS_ALONG_PATH 8u
#define FOLLOWS 16u
#define IS_OF_FOLLOWER 32u // this one is in the flags of every action of an emitter whose particles may follow

// A parent's attributes go in more records, which give no children. They come just before its own, last first, and each
// has an attribute in its `position` and `ago`, its `velocity` and `size`, its `normal` and `value`, and its `color`.
#define ATTRIBUTES_IN_RECORD 4u

// One particle's way through one step, in its own coordinates. The kernels of a step hand these on to each other, for
// up to PASSAGE_PAGES pages at a time.
#define PASSAGE_PAGES 8192u
struct Passage {
    vec3 position; // at its start
    float age;
    vec3 velocity;
    float dt;              // of its life
    vec3 updated_position; // as `update` left them
    float ago;             // from the end of that life to the end of the step
    vec3 updated_velocity;
    uint moments; // those that it has had, such as ON_DEATH
    vec3 hit_position;
    float hit_ago;
    vec3 hit_normal;
    float end_age;
    vec3 hit_velocity;
    uint ends_in_hit;
    vec3 wrap_shift; // what wrapping has added to its position
    uint is_marked;  // on the fragment back end, whether it may fire
};

// One firing of one action, in world axes.
#define TRIGGER_RECORD_VECTORS 7u
struct TriggerRecord {
    vec3 position;
    float ago; // seconds before the end of the step
    vec3 velocity;
    uint id;
    vec3 normal; // of a trail: from one child's place to the next
    float value; // of a trail: the seconds between them
    vec4 color;
    ivec3 origin;
    uint source; // of an event: see GpuEvent. Otherwise the hash of its emitter
    float size;
    float age;
    float lifetime;
    uint first; // the children of all earlier records in its channel
    uint count; // of an event: one more than those that its particle sent past the limit
    uint flags; // of an event: the number of its name
    float velocity_share;
    float size_share;
};

// The pages of emitters with triggers have an order in a step: by effect, emitter, row, and then birth.
struct TriggerBuffer {
    uint positions; // in that order
    uint channels;
    uint unused_z, unused_w;
    ivec4 regions[MAX_CHANNELS]; // each channel's first record, and how many it has room for
};

// The children that one channel gives one row in one step. A row's page reserve is a sequence of slots, and a cursor
// counts those that are used.
struct ChildJob {
    Page page;           // the header of each page that it opens
    uint first_position; // its parents' pages in the order
    uint end_position;
    uint channel;
    uint counters;
    uint unused[3];
    uint first_slot; // the cursor at the start of the page reserve's first page
    uint most;       // the row's children so far may reach this
    uint capacity;
    uint closes; // whether the page that the cursor is in has another header, and so takes no more
    uint id;
    // The GPU works out the rest.
    uint cursor;
    uint count;
    uint first_record;
    uint end_record;
};

// Pages of one page reserve that are side by side in a slab.
struct ReserveRun {
    uint first; // the pages of all earlier runs in the dispatch
    uint page;  // in its slab
    uint row;   // the address
    uint child_job;
    uint number; // of its first page, in the reserve
    uint unused[3];
};

// An event, on its way to the CPU.
struct GpuEvent {
    vec3 position;
    float value;
    vec3 velocity;
    uint id;
    vec3 normal;
    uint name;
    ivec3 origin;
    uint source; // its row, plus the rows of the frame's earlier appends
};

// It takes the room of an event, before the first.
#define EVENT_VECTORS 4u
struct EventListHead {
    uint filled[2]; // an append reads one and writes the other
    uint dropped;
    uint unused[13];
};

// A particle that children follow, and its place in the world.
struct FollowedParent {
    ivec3 origin;
    uint emitter_hash; // that is odd, and a parent that has just died has it less 1
    vec3 position;
    uint id;
    uint instance; // not 0
    uint unused[3];
};

#endif
