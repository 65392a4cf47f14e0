#include "runtime/gpu/particles/kernels.h"

#include <stdio.h>

#include "runtime/gpu/particles/fragment/dispatch.h"
#include "runtime/gpu/particles/fragment/writes.h"
#include "runtime/gpu/particles/shared.h"

/* How a kernel shares a page out. A small emitter waits on its slowest thread, so it takes many. A large one is bound
 * by memory, so it takes a few, which spreads the cost of reading the page's header and row. A stateless one reads no
 * slots, and takes fewer still. */
typedef enum Sharing { MANY, FEW_IF_SPECIALISED, EACH_SLOT, ONE } Sharing;

enum { SOFTWARE_LANES = 8, FEW_THREADS = 16, STATELESS_THREADS = 4 };

#define PART(name) (1U << MOTE_CODE_##name)
#define LOOKS (PART(APPEARANCE) | PART(LOOK_FUNCTION) | PART(PIXEL_INPUTS))

typedef struct Kernel {
    const char *name;
    uint32_t parts; /* any of which makes it an emitter's own */
    Sharing sharing;
    const char *defines;
    const char *fragment; /* for one that draws */
} Kernel;

static const Kernel KERNELS[MOTE_KERNEL_COUNT] = {
    [MOTE_KERNEL_PHYSICS] = {"simulate/step", .sharing = EACH_SLOT, .defines = "#define WITH_COLLIDERS\n"},
    [MOTE_KERNEL_STEP] = {"simulate/step", PART(MOTION), FEW_IF_SPECIALISED},
    [MOTE_KERNEL_BIRTH] = {"simulate/birth", PART(BIRTH) | PART(INIT), FEW_IF_SPECIALISED},
    [MOTE_KERNEL_UPDATE] = {"simulate/update", PART(UPDATE)},
    [MOTE_KERNEL_TRIGGER] = {"backend/trigger"},
    [MOTE_KERNEL_ALLOCATE_CHILDREN] = {"simulate/children/allocate"},
    [MOTE_KERNEL_CHILDREN] = {"simulate/children/child_birth", PART(BIRTH) | PART(INIT), FEW_IF_SPECIALISED},
    [MOTE_KERNEL_ENTER_PARENTS] = {"simulate/children/enter_parents"},
    [MOTE_KERNEL_FOLLOW] = {"simulate/children/follow"},
    [MOTE_KERNEL_APPEND_EVENTS] = {"simulate/children/append_events"},
    [MOTE_KERNEL_RECORD_TRAILS] = {"render/strips/record_trails"},
    [MOTE_KERNEL_MIGRATE] = {"storage/migrate", .sharing = EACH_SLOT},
    [MOTE_KERNEL_UPLOAD_HEADERS] = {"storage/upload_headers"},
    [MOTE_KERNEL_CLEAR_COUNTS] = {"storage/clear_counts"},
    [MOTE_KERNEL_ADD_TALLIES] = {"backend/add_tallies"},
    [MOTE_KERNEL_OCCUPANCY] = {"storage/occupancy", .sharing = ONE},
    [MOTE_KERNEL_REBASE] = {"storage/rebase"},
    [MOTE_KERNEL_MERGE] = {"backend/merge"},
    [MOTE_KERNEL_SKIN] = {"meshes/skin"},
    [MOTE_KERNEL_COUNT_STATELESS] = {"backend/count_stateless", PART(BIRTH), ONE},
    [MOTE_KERNEL_SAMPLE] = {"storage/sample", PART(BIRTH), EACH_SLOT},
    [MOTE_KERNEL_MEASURE] = {"render/measure", PART(LOOK_FUNCTION)},
    [MOTE_KERNEL_MEASURE_STATELESS] = {"render/measure", PART(BIRTH)},
    [MOTE_KERNEL_FIND_LIGHTS] = {"backend/find_lights", LOOKS, EACH_SLOT},
    [MOTE_KERNEL_GATHER_LIGHTS] = {"backend/gather_lights"},
    [MOTE_KERNEL_STAGE_SPRITES] = {"render/list/stage_sprites", LOOKS},
    [MOTE_KERNEL_STAGE_LIT_SPRITES] = {"render/list/stage_sprites", LOOKS, .defines = "#define LIGHTS_PARTICLES\n"},
    [MOTE_KERNEL_STAGE_TRAILS] = {"render/list/stage_trails", LOOKS, EACH_SLOT},
    [MOTE_KERNEL_STAGE_MESHES] = {"render/list/stage_meshes", LOOKS},
    [MOTE_KERNEL_STAGE_FLARES] = {"render/list/stage_flares", LOOKS, EACH_SLOT},
    [MOTE_KERNEL_STAGE_DECALS] = {"render/materials/stage_decals", LOOKS, EACH_SLOT},
    [MOTE_KERNEL_RIBBON_POINTS] = {"render/strips/ribbon_points", LOOKS, EACH_SLOT},
    [MOTE_KERNEL_RIBBON_LINKS] = {"backend/ribbon_links"},
    [MOTE_KERNEL_STAGE_RIBBONS] = {"render/list/stage_ribbons"},
    [MOTE_KERNEL_SUM_MARKS] = {"render/list/sum_marks"},
    [MOTE_KERNEL_PLACE] = {"render/list/place"},
    [MOTE_KERNEL_SORT_COUNT] = {"render/sort/count"},
    [MOTE_KERNEL_SORT_SUM] = {"render/sort/sum"},
    [MOTE_KERNEL_SORT_SCATTER] = {"render/sort/scatter"},
    [MOTE_KERNEL_SPLAT_NARROW] = {"render/splats/splat_staged"},
    [MOTE_KERNEL_SPLAT_WIDE] = {"render/splats/splat_staged", .defines = "#define WIDE\n"},
    [MOTE_KERNEL_SPLAT_TRAILS] = {"render/splats/splat_trails"},
    [MOTE_KERNEL_QUADS] = {"render/list/quads", PART(PIXEL_FUNCTION), .fragment = "render/surface"},
    [MOTE_KERNEL_LIT_QUADS] = {"render/list/quads", PART(PIXEL_FUNCTION), .defines = "#define LIGHTS_PIXELS\n",
                               "render/surface"},
    [MOTE_KERNEL_OWN_QUADS] = {"render/list/quads", PART(HEADER), .fragment = "render/surface"},
    [MOTE_KERNEL_MESHES] = {"render/list/meshes", PART(PIXEL_FUNCTION), .defines = "#define DRAWS_MESHES\n",
                            "render/surface"},
    [MOTE_KERNEL_LIT_MESHES] = {"render/list/meshes", PART(PIXEL_FUNCTION),
                                .defines = "#define DRAWS_MESHES\n#define LIGHTS_PIXELS\n", "render/surface"},
    [MOTE_KERNEL_DEFAULT_MESHES] = {"render/list/meshes",
                                    .defines = "#define DRAWS_MESHES\n#define LIGHTS_PIXELS\n#define DEFAULT_MESHES\n",
                                    "render/surface"},
    [MOTE_KERNEL_BOUND_QUADS] = {"render/tiles/bound"},
    [MOTE_KERNEL_TILES] = {"render/tiles/blend", PART(PIXEL_FUNCTION)},
    [MOTE_KERNEL_LIT_TILES] = {"render/tiles/blend", PART(PIXEL_FUNCTION), .defines = "#define LIGHTS_PIXELS\n"},
    [MOTE_KERNEL_PLAIN_STEP] = {"simulate/step", .defines = "#define PLAIN\n"},
    [MOTE_KERNEL_STAGE_PLAIN_SPRITES] = {"render/list/stage_sprites", .defines = "#define PLAIN\n"},
    [MOTE_KERNEL_PLAIN_SPLATS] = {"render/splats/splat_staged", .defines = "#define PLAIN\n"},
    [MOTE_KERNEL_PLAIN_QUADS] = {"render/list/quads", .defines = "#define PLAIN\n", "render/surface"},
    [MOTE_KERNEL_SLAB_SPLAT] = {"render/splats/splat", PART(APPEARANCE), FEW_IF_SPECIALISED},
    [MOTE_KERNEL_SLAB_GATHER] = {"render/splats/gather"},
    [MOTE_KERNEL_SLAB_WIDE] = {"render/splats/splat_wide", PART(APPEARANCE)},
    [MOTE_KERNEL_SLAB_QUADS] = {"backend/slab_sprites", PART(APPEARANCE), .fragment = "render/surface"},
    [MOTE_KERNEL_SLAB_POINTS] = {"backend/slab_sprites", PART(APPEARANCE), .defines = "#define DRAWS_POINTS\n",
                                 "render/surface"},
    [MOTE_KERNEL_RESOLVE] = {"render/splats/resolve", .fragment = "render/splats/resolve"},
    [MOTE_KERNEL_RESOLVE_TEXTURE] = {"render/splats/resolve"},
    [MOTE_KERNEL_SHRINK_DEPTH] = {"render/reduced/cover", .fragment = "render/reduced/shrink_depth"},
    [MOTE_KERNEL_ENLARGE] = {"render/reduced/cover", .fragment = "render/reduced/enlarge"},
    [MOTE_KERNEL_ENLARGE_TEXTURE] = {"render/reduced/enlarge"},
    [MOTE_KERNEL_DISTORT] = {"render/reduced/cover", .fragment = "render/materials/distort"},
    [MOTE_KERNEL_DISTORT_TEXTURE] = {"render/materials/distort"},
};

MoteKernel mote_kernel_for_materials(MoteKernel kernel, bool is_wanted) {
    bool has_two =
        KERNELS[kernel].parts & (PART(PIXEL_INPUTS) | PART(PIXEL_FUNCTION)) || kernel == MOTE_KERNEL_STAGE_RIBBONS;
    return is_wanted && has_two ? kernel + MOTE_KERNEL_FOR_MATERIALS : kernel;
}

MoteKernelSet mote_kernels_with(const MoteOwnCode *code) {
    uint32_t parts = 0;
    for (int part = 0; part < MOTE_CODE_COUNT; part++) parts |= code->parts[part] ? 1U << part : 0;
    MoteKernelSet set = 0;
    for (int kernel = 0; kernel < MOTE_KERNELS_IN_SETS; kernel++)
        set |= KERNELS[kernel].parts & parts ? MOTE_KERNEL_BIT(kernel) : 0;
    /* The newborn that do not wait for a step run `update` as they are born. */
    return code->moves_at_birth ? set | MOTE_KERNEL_BIT(MOTE_KERNEL_BIRTH) : set;
}

MoteKernelSet mote_kernels_available(const MoteGpu *gpu, MoteKernelSet set) {
    if (mote_gpu_has_compute(gpu)) return set;
    for (MoteKernel kernel = 0; kernel < MOTE_KERNELS_IN_SETS; kernel++) {
        if (!KERNELS[kernel].fragment && !mote_kernel_writes(kernel)) set &= ~MOTE_KERNEL_BIT(kernel);
    }
    return set;
}

/* Trying to unroll the loops that read a table takes NVIDIA's compiler over half of its time. */
const char *mote_loop_pragma(const MoteGpu *gpu) {
    return gpu->context.features.is_es ? "" : "#pragma optionNV(unroll none)\n";
}

uint32_t mote_kernel_page_threads(const MoteGpu *gpu, MoteKernel kernel, const MoteOwnCode *code) {
    Sharing sharing = KERNELS[kernel % MOTE_KERNEL_FOR_MATERIALS].sharing;
    bool software = gpu->context.software;
    if (!mote_gpu_has_compute(gpu)) return kernel == MOTE_KERNEL_OCCUPANCY ? 1 : PAGE_SLOTS;
    if (sharing == ONE) return 1;
    /* llvmpipe ends a thread's loops after 65,535 passes in all, which several particles could reach. */
    if (sharing == EACH_SLOT || (software && code && code->has_loops)) return PAGE_SLOTS;
    if (sharing == FEW_IF_SPECIALISED && code && code->parts[MOTE_CODE_HEADER]) {
        if (software) return 1;
        return code->stateless ? STATELESS_THREADS : FEW_THREADS;
    }
    return software ? SOFTWARE_LANES : PAGE_SLOTS;
}

typedef struct Defines {
    char text[448];
} Defines;

static MoteProgramDescription describe(const MoteGpu *gpu, MoteKernel kernel, const MoteOwnCode *code,
                                       Defines *defines) {
    bool takes_materials = kernel >= MOTE_KERNEL_FOR_MATERIALS;
    kernel %= MOTE_KERNEL_FOR_MATERIALS;
    const Kernel *row = &KERNELS[kernel];
    char style[64] = "";
    if (takes_materials) {
        (void)snprintf(style, sizeof style, "#define MATERIALS\n%s",
                       code && code->parts[MOTE_CODE_PIXEL_FUNCTION] ? "#define OWN_PIXEL\n" : "");
    } else if (code && row->fragment) {
        (void)snprintf(style, sizeof style, "#define OWN_STYLE %uu\n", code->style);
    }
    bool is_lit = code && code->is_lit;
    char outputs[128] = "";
    if (!mote_gpu_has_compute(gpu) && !row->fragment)
        mote_writes_define(gpu, mote_kernel_writes(kernel), outputs, sizeof outputs);
    bool reads_tables = !code || !code->parts[MOTE_CODE_HEADER];
    (void)snprintf(defines->text, sizeof defines->text, "%s%s#define PAGE_THREADS %uu\n%s%s%s%s%s%s",
                   !row->fragment && reads_tables ? mote_loop_pragma(gpu) : "", outputs,
                   mote_kernel_page_threads(gpu, kernel, code), row->defines ? row->defines : "", style,
                   code && code->stateless ? "#define STATELESS\n" : "",
                   code && code->moves_at_birth && kernel == MOTE_KERNEL_BIRTH ? "#define MOVES_AT_BIRTH\n" : "",
                   is_lit && kernel == MOTE_KERNEL_OWN_QUADS ? "#define LIGHTS_PIXELS\n" : "",
                   is_lit && kernel >= MOTE_KERNEL_SLAB_SPLAT ? "#define LIGHTS_PARTICLES\n" : "");
    return (MoteProgramDescription){row->name, row->fragment, defines->text, code ? code->parts : NULL};
}

MoteStatus mote_kernel_acquire(MoteGpu *gpu, MoteKernel kernel, const MoteOwnCode *code, MoteProgram **program) {
    return mote_program_acquire(gpu, describe(gpu, kernel, code, &(Defines){""}), program);
}

MoteStatus mote_kernel_foresee(MoteGpu *gpu, MoteKernel kernel) {
    return mote_program_foresee(gpu, describe(gpu, kernel, NULL, &(Defines){""}), &gpu->shared->programs[kernel]);
}

void mote_kernel_bind(MoteGpu *gpu, MoteKernelInUse in_use) {
    gpu->shared->in_use = in_use;
    mote_program_use(in_use.program, in_use.work);
    mote_program_take_storage(gpu, in_use.program, 0);
}

MoteStatus mote_kernel_dispatch(MoteGpu *gpu, MoteLaunch launch) {
    if (!mote_gpu_has_compute(gpu)) return mote_dispatch_as_fragments(gpu, &gpu->shared->in_use, launch);
    mote_gpu_dispatch(gpu, launch.threads);
    return MOTE_OK;
}

MoteStatus mote_kernel_use(MoteGpu *gpu, MoteKernel kernel, MoteWork work) {
    MoteProgram **program = &gpu->shared->programs[kernel];
    if (!mote_program_is_ready(*program)) MOTE_TRY(mote_kernel_acquire(gpu, kernel, NULL, program));
    mote_kernel_bind(gpu, (MoteKernelInUse){kernel, *program, work});
    return MOTE_OK;
}

MoteStatus mote_kernel_run(MoteGpu *gpu, MoteKernel kernel, MoteWork work, uint32_t threads) {
    MOTE_TRY(mote_kernel_use(gpu, kernel, work));
    return mote_kernel_dispatch(gpu, (MoteLaunch){threads});
}
