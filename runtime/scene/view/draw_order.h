/* Puts a world's emitters in the order of drawing, for one view.
 *
 * Instances go from back to front, each with its emitters in order. Instances of one effect that overlap in depth form
 * a cluster, which is drawn emitter by emitter. `layer` comes before all that. Within a layer, opaque meshes come
 * first, then decals, and flares last. Ties go to the older. All hazes come together, where the first that is seen
 * would. */
#pragma once

#include "runtime/scene/view/culling.h"

typedef struct MoteDrawnInstance {
    MoteInstance *instance;
    uint32_t row;
    MoteSighting sighting;
} MoteDrawnInstance;

typedef struct MoteCluster {
    MoteEffect *effect;
    uint32_t first, count; /* among the instances */
} MoteCluster;

/* One emitter of a cluster. */
typedef struct MoteEntry {
    MoteCluster cluster;
    MoteEmitterBatch *batch;
    double layer;
    uint32_t rank;  /* within its layer */
    uint32_t pages; /* of all its instances; a guess if it is stateless */
    bool is_additive, is_specialised, is_seen;
} MoteEntry;

/* All zeroes is an empty order. It keeps its memory from one use to the next. */
struct MoteDrawOrder {
    MoteSelection selection; /* the caller sets this */
    MOTE_ARRAY(MoteEntry) entries;
    MOTE_ARRAY(MoteDrawnInstance) instances; /* each cluster's are together, from back to front */
    MOTE_ARRAY(MoteDrawnInstance) unsorted;
    MOTE_ARRAY(MoteEntry) hazes; /* while they are being gathered */
    MOTE_ARRAY(MoteCluster) clusters;
    MOTE_ARRAY(uint64_t) cluster_keys, keys;
    uint32_t visible_instances;
    uint64_t pages;                                 /* of the entries that are seen */
    bool has_soft, has_lit, has_casters, has_hazes; /* among the entries */
    bool has_other_casters;                         /* that sleep, or whose layers are not selected */
};

/* An instance that is not selected is left as it is, so a view that does not draw it cannot put it to sleep.
 * A light's view takes only the emitters that cast. It writes the rows of all that are in the order. */
MoteStatus mote_draw_order_make(MoteWorld *world, MoteDrawOrder *order, const MoteFrustum *frustum, bool is_shadow);

void mote_draw_order_destroy(MoteDrawOrder *order); /* which may be null */
