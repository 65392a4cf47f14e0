#include "runtime/scene/props.h"

#include "runtime/gpu/programs/programs.h"
#include "runtime/scene/effect.h"

struct MoteProps {
    MOTE_ARRAY(MoteProp) list; /* oldest first */
    MoteProgram *program;
};

MoteStatus mote_prop_add(MoteWorld *world, MotePlacement placement, const MotePropShape *prop_shape,
                         MoteHandle *handle) {
    if (!world->props) world->props = calloc(1, sizeof *world->props);
    MoteProps *props = world->props;
    if (!props) return MOTE_FAIL_MEMORY();
    MOTE_TRY(mote_prop_shapes_compile(&world->gpu, &props->program));
    MOTE_TRY(MOTE_RESERVE(props->list, props->list.count + 1));
    MOTE_TRY(mote_world_add_node(world, placement, handle));
    props->list.items[props->list.count++] = (MoteProp){.node = *handle, .prop_shape = *prop_shape};
    return MOTE_OK;
}

MoteProp *mote_prop_find(const MoteWorld *world, MoteHandle handle) {
    for (uint32_t i = world->props ? world->props->list.count : 0; i > 0; i--) {
        MoteProp *prop = &world->props->list.items[i - 1];
        if (prop->node.index == handle.index && prop->node.generation == handle.generation) return prop;
    }
    return NULL;
}

void mote_prop_remove(MoteWorld *world, MoteProp *prop) {
    mote_world_remove_node(world, prop->node);
    const MoteProp *last = &world->props->list.items[--world->props->list.count];
    memmove(prop, prop + 1, (size_t)(last - prop) * sizeof *prop);
}

uint64_t mote_groups_that_read_depth(const MoteWorld *world) {
    uint64_t groups = (uint64_t)(world->depth_colliders > 0) << MOTE_WORLD_GROUP;
    for (uint32_t i = 0; i < world->effects.count && world->effects_that.read_depth; i++) {
        const MoteEffect *effect = world->effects.items[i];
        for (const MoteInstance *each = effect->oldest; each && effect->definition.reads_depth; each = each->newer)
            groups |= (uint64_t)1 << each->group;
    }
    return groups;
}

bool mote_world_reads_depth(const MoteWorld *world) { return mote_groups_that_read_depth(world) != 0; }

bool mote_props_any(const MoteWorld *world) { return world->props && world->props->list.count > 0; }

static MoteStatus draw_all(MoteWorld *world, MoteRenderContext *render, bool casts) {
    MoteProps *props = world->props;
    for (uint32_t i = 0; props && i < props->list.count; i++) {
        MoteProp *prop = &props->list.items[i];
        if (prop->hidden) continue;
        prop->prop_shape.uniforms.frame = *mote_node_frame(mote_handles_find(&world->nodes, prop->node));
        MOTE_TRY(mote_prop_shape_draw(render, props->program, &prop->prop_shape, casts));
    }
    return MOTE_OK;
}

MoteStatus mote_props_cast(MoteWorld *world, MoteRenderContext *render) { return draw_all(world, render, true); }

MoteStatus mote_props_draw(MoteWorld *world, MoteRenderContext *render) { return draw_all(world, render, false); }

void mote_props_free(MoteWorld *world) {
    if (!world->props) return;
    mote_program_release(&world->gpu, world->props->program);
    MOTE_FREE(world->props->list);
    free(world->props);
    world->props = NULL;
}
