// What the CPU and the GPU both know of a draw list. Like particles.glsl, this is also C.
//
// The CPU lists pages in the order of drawing, and each gets the next position. Kernels then stage the particles that
// show, and mark their slots. The marks are summed, and each staged quad or mesh gets its place in the order.
#ifndef DRAW_LIST_LAYOUT
#define DRAW_LIST_LAYOUT

#define BINDING_MARKS BINDING_LISTS
#define BINDING_STAGED BINDING_TOTALS
#define BINDING_STAGED_TO_SPLAT BINDING_SLOTS // since the accumulators take BINDING_TOTALS
#define BINDING_DRAWN_PAGES BINDING_PAGES
#define BINDING_DRAW_RUNS BINDING_ROWS
#define BINDING_ORDER BINDING_COUNTS
#define BINDING_SPANS BINDING_JOBS
#define BINDING_BOXES BINDING_JOBS
#define BINDING_PAIRS BINDING_COLUMNS        // of the sort
#define BINDING_PIXEL_FAULTS BINDING_COLUMNS // the counters, since the order takes BINDING_COUNTS

// In pixels. A tile has GROUP_THREADS of them.
#define TILE_SIDE 16u

// The alpha of a pixel that no haze has shifted. See render/materials/distortion.glsl.
#define NO_HAZE (-65504.0f)

// The vec4s that each thing takes when it is staged.
#define SPRITE_VECTORS 6u
#define VERTEX_VECTORS 5u
#define MESH_VECTORS 7u

// The marks buffer starts with a block whose first word is how many vec4s have been claimed. A block for each position
// follows, and one more for the totals. Then each slot has an item.
#define BLOCK_WORDS 8u
#define MARK_DRAWN 0u // these three are each two words, with a bit for each slot
#define MARK_NARROW 2u
#define MARK_WIDE 4u
#define BLOCK_START 6u        // the quads of all earlier positions
#define BLOCK_SORTED_START 7u // the sorted particles of all earlier positions
#define ITEM_WORDS 2u
#define ITEM_KEY 0u
#define ITEM_ADDRESS 1u
#define BLOCK_WORD(position) (((position) + 1u) * BLOCK_WORDS)
#define ITEM_WORD(positions, position, slot) \
    (BLOCK_WORD((positions) + 1u) + ((position)*PAGE_SLOTS + (slot)) * ITEM_WORDS)

// The detail of a page job that stages is the address of the room that its slots have among what is staged. A page that
// is not expected in view has NO_ROOM, and its particles claim theirs from the last UNEXPECTED_VECTORS.
#define NO_ROOM 0xffffffffu
#define UNEXPECTED_VECTORS 0x200000u

// Such a job has these above the POSITION_BITS of its position: the piece of a flare, whether to splat, and the slot of
// its texture. The slot has the same place in a style. A material has the slots of two more textures, and is no flare.
#define POSITION_BITS 17u
#define PIECE_MASK 0x3fu
#define STAGE_SPLATS 0x800000u
#define TEXTURE_SLOT_SHIFT 24u
#define MASK_SLOT_SHIFT POSITION_BITS
#define EROSION_SLOT_SHIFT 28u
#define SLOT_MASK 15u

// One position.
struct DrawnPage {
    uint quads;      // for each particle; a mesh counts as one
    uint sort_group; // 0 if it is not sorted
    uint slots;      // that may be in use
    uint vectors;    // that each slot stages
};

// The positions that one call draws. The order buffer starts with a command for each run, which ends with the run's
// first place in the order, its end, and its passes.
#define RUN_START 5u
#define RUN_END 6u
#define RUN_PASSES 7u
struct DrawRun {
    uint first;
    uint end;
    uint vertices; // of each mesh; 0 for quads
    uint passes;   // 2 where each mesh has its back drawn and then its front, and otherwise 1
};

// One page of a ribbon, or the control point that the ribbon has at its emitter.
struct RibbonSpan {
    uint count; // in a ribbon's first, how many it has; in the others, 0
    uint is_head;
    uint ribbon_strip;
    float arc_length;
    uint position; // these two are as in a page job that stages
    uint detail;
    uint materials; // where those of its control points are kept, after all control points, in vec4s
    uint unused;
};

// A point of a ribbon: see render/strips/ribbon_point.glsl.
#define NO_CONTROL_POINT 0xffffffffu
#define CONTROL_POINT_BYTES 128u
struct ControlPoint {
    vec3 position;     // from the eye, in world axes
    uint ribbon_strip; // NO_CONTROL_POINT if it is dead
    vec3 axis;         // as in Joint
    float arc_length;
    vec4 color;
    vec3 frames;
    float size;
    float intensity, min_pixels, depth_fade, near_fade;
    float fade, light_wrap;
    float life_left;
    uint row, id;
    uint older, newer;
    uint oldest;       // of its ribbon strip
    float reached;     // the distance from that one
    uint strip_length; // in that one, the bits of the greatest such distance
    uint unused_z, unused_w;
};

#endif
