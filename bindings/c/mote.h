/* mote: GPU particles for a game, scripted in Lua. This is the whole C API, and docs/embedding.md is its manual.
 *
 * - Space is right-handed with +Y up, in metres, seconds and radians. Colours are sRGB, from 0 to 1.
 * - An id is a small value to copy and compare. Zero is null, and the id of what has ended never names anything else.
 * - In a description, zero is the default, and a null pointer to one gives all the defaults. `reserved` must stay zero:
 *   later releases take their new fields from it, so no struct changes size.
 * - mote copies what it is given. What it gives back is its own, and lasts until the next call of that function for
 *   that world. A call that fails zeroes what it would have given. Where you do not want a new id, pass null.
 * - A callback may call any function here, and may destroy anything. It must return: no longjmp, and no exception.
 * - Use mote from one thread at a time.
 *
 * These calls need the world's OpenGL context to be current, or they may give MOTE_ERROR_NO_OPENGL:
 *     mote_make_world, mote_destroy_world, mote_update, mote_advance, mote_sync, mote_reload, mote_save, mote_restore,
 *     mote_get_stats, mote_get_profile, mote_count_particles, mote_seek_instance, mote_preload_in_background,
 *     mote_unload, mote_mount, mote_load_mods, mote_load_mod, mote_unload_mod, mote_set_mod_settings, mote_signal,
 *     mote_draw, mote_set_texture, mote_make_target, mote_clear_target, mote_read_target, mote_save_target,
 *     mote_destroy_target
 * These need it only for an effect that is not loaded, or for a mesh or a file that nothing in the world is using:
 *     mote_preload, mote_spawn, mote_spawn_nested, mote_bind_mesh, mote_add_force, mote_set_force, mote_add_collider,
 *     mote_set_collider
 * No other call needs it. What one of those ends, such as an instance, leaves the GPU at the next call that has the
 * context. A hook that a call runs, such as `on_start`, needs the context for the same things. */
#ifndef MOTE_H
#define MOTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* ---- Results ---- */

/* Later releases may add to this enum, and to the others. */
typedef enum MoteResult {
    MOTE_SUCCESS,
    MOTE_ERROR_NULL_HANDLE,
    MOTE_ERROR_STALE_HANDLE,  /* what the id named has ended, or its world has */
    MOTE_ERROR_WRONG_WORLD,   /* two ids in one call are of different worlds */
    MOTE_ERROR_NULL_POINTER,  /* where the call needs one */
    MOTE_ERROR_BAD_ARGUMENT,  /* out of range, of the wrong type, or past a limit */
    MOTE_ERROR_UNKNOWN_FIELD, /* `reserved` is not zero: the struct was not cleared, or is for a later libmote */
    MOTE_ERROR_NOT_FOUND,     /* nothing has that name or index */
    MOTE_ERROR_LOAD_FAILED,   /* a file is missing, or has an error */
    MOTE_ERROR_WRITE_FAILED,
    MOTE_ERROR_BAD_SNAPSHOT,
    MOTE_ERROR_BUSY,      /* a callback asked for what the world is already doing, such as an update */
    MOTE_ERROR_NO_OPENGL, /* there is no context that mote can run on, or the world's is not current */
    MOTE_ERROR_OUT_OF_MEMORY,
    MOTE_ERROR_OUT_OF_GPU_MEMORY,
    MOTE_ERROR_GPU_RESET, /* the context has lost all that it held: destroy its worlds, and make them again */
} MoteResult;

/* Such as "0.1.0". */
const char *mote_version(void);

/* Such as "MOTE_ERROR_STALE_HANDLE". */
const char *mote_result_name(MoteResult result);

/* A sentence on this thread's latest call that failed, with a file and line where there are any. */
const char *mote_last_error(void);

/* ---- Ids and values ---- */

/* clang-format off */
typedef struct MoteWorldId { uint64_t bits; } MoteWorldId;
typedef struct MoteNodeId { uint64_t bits; } MoteNodeId;
typedef struct MoteInstanceId { uint64_t bits; } MoteInstanceId;
typedef struct MoteEmitterId { uint64_t bits; } MoteEmitterId;
typedef struct MoteForceId { uint64_t bits; } MoteForceId;
typedef struct MoteColliderId { uint64_t bits; } MoteColliderId;
typedef struct MoteLightId { uint64_t bits; } MoteLightId;
typedef struct MoteMeshId { uint64_t bits; } MoteMeshId;
typedef struct MoteListenerId { uint64_t bits; } MoteListenerId;
typedef struct MoteTargetId { uint64_t bits; } MoteTargetId;

typedef struct MoteVector { double x, y, z; } MoteVector;
typedef struct MoteQuaternion { double x, y, z, w; } MoteQuaternion;
typedef struct MoteColor { double r, g, b, a; } MoteColor;
/* clang-format on */

/* A turn about an axis, anticlockwise as seen from its tip. */
MoteQuaternion mote_axis_angle(MoteVector axis, double angle);

typedef enum MoteValueType {
    MOTE_TYPE_NONE,
    MOTE_TYPE_NUMBER,
    MOTE_TYPE_BOOLEAN,
    MOTE_TYPE_STRING,
    MOTE_TYPE_VECTOR,
    MOTE_TYPE_COLOR,
    MOTE_TYPE_ROTATION,
    MOTE_TYPE_TABLE,
    MOTE_TYPE_MESH, /* mote gives none back */
} MoteValueType;

/* A Lua table: params, the fields of a force, a signal's data, a mod's message. */
typedef struct MoteValues {
    const struct MoteValue *items;
    size_t count;
} MoteValues;

typedef struct MoteValue {
    const char *name; /* null for the next entry of a list */
    MoteValueType type;
    union {
        double number;
        bool boolean;
        const char *string;
        MoteVector vector;
        MoteColor color;
        MoteQuaternion rotation;
        MoteValues table;
        MoteMeshId mesh;
    } as;
} MoteValue;

MoteValue mote_number(const char *name, double number);
MoteValue mote_boolean(const char *name, bool boolean);
MoteValue mote_string(const char *name, const char *string);
MoteValue mote_vector(const char *name, double x, double y, double z);
MoteValue mote_color(const char *name, double r, double g, double b, double a);
MoteValue mote_rotation(const char *name, MoteQuaternion rotation);
MoteValue mote_table(const char *name, MoteValues table);
MoteValue mote_mesh(const char *name, MoteMeshId mesh);

/* Null unless one has that name and that type. */
const MoteValue *mote_find_value(MoteValues values, const char *name, MoteValueType type);

/* MOTE_VALUES(mote_number("heat", 2), mote_vector("wind", 1, 0, 0)). In C++, point a MoteValues at an array. */
#ifndef __cplusplus
#define MOTE_VALUES(...) \
    ((MoteValues){(const MoteValue[]){__VA_ARGS__}, sizeof((const MoteValue[]){__VA_ARGS__}) / sizeof(MoteValue)})
#endif

/* ---- Worlds ---- */

typedef enum MoteLogLevel {
    MOTE_LOG_ERROR,  /* of a hook, task, particle, reload or mod, as "file:line: message" */
    MOTE_LOG_PRINT,  /* a line that a script or a mod has printed */
    MOTE_LOG_RELOAD, /* the path of a file that has been reloaded */
} MoteLogLevel;

typedef struct MoteFileInfo {
    uint64_t size;
    uint64_t version; /* any number that changes when the file does, such as its time */
    bool is_folder;
    uint64_t reserved[4];
} MoteFileInfo;

typedef void MoteAddName(void *names, const char *name);

/* Stands in for the disk. Paths have forward slashes, and no ".." but at their start. Each function gives false
 * if it cannot do as it is asked. Calls on its own world from within one give MOTE_ERROR_BUSY. */
typedef struct MoteFileReader {
    bool (*stat)(void *user, const char *path, MoteFileInfo *info);
    bool (*read)(void *user, const char *path, void *bytes, size_t size); /* the whole file, of the size in `stat` */
    /* Calls add(names, name) for each file and folder in a folder. Only mods need it. */
    bool (*list)(void *user, const char *folder, MoteAddName *add, void *names);
    void *user;
} MoteFileReader;

typedef struct MoteWorldDesc {
    uint32_t seed;
    bool watch;             /* mote_update looks for saved files, and reloads them */
    double max_dt;          /* mote_update drops the time past this: 0.25 s */
    uint64_t max_particles; /* births past it are dropped: no limit */
    double splat_limit;     /* in pixels, and by default chosen for the GPU. A negative one draws only quads */
    void *(*gl_loader)(const char *name); /* such as SDL_GL_GetProcAddress: EGL's */
    /* With this, mote writes nothing to stderr or stdout. */
    void (*log)(void *user, MoteLogLevel level, const char *text);
    void *log_user;
    MoteFileReader files; /* the disk */
    void *lua_state;      /* a lua_State of Lua 5.4, with its standard libraries open: one for this world alone */
    /* Effects that were not preloaded and have no instance are kept within this: 64 MiB. With 1, none is kept. */
    uint64_t max_unused_bytes;
    const char *cache_folder; /* for compiled programs: the user's own cache. With "", there is none */
    const char *backend;      /* "compute" or "fragment": MOTE_BACKEND's, or else the first that the context can run */
    uint64_t reserved[13];
} MoteWorldDesc;

typedef struct MoteDeviceInfo {
    const char *renderer;
    const char *backend; /* "compute" or "fragment" */
    bool software;       /* the driver draws on the CPU */
    uint64_t memory;     /* the bytes that particles and textures may take in all */
    double splat_limit;
    uint64_t reserved[11];
} MoteDeviceInfo;

typedef struct MoteWorldStats {
    uint64_t particles, instances;    /* up to two updates old, unless mote_sync comes first */
    uint64_t dropped, dropped_events; /* births and events, in all */
    uint64_t dispatches, draws;       /* of the last update and draw */
    uint64_t shader_compiles, shader_cache_hits;
    uint64_t gpu_bytes, gl_objects;
    double gpu_ms;
    uint64_t visible_instances; /* of the last draw */
    uint64_t reserved[15];
} MoteWorldStats;

typedef struct MoteErrorInfo {
    const char *file;
    int line; /* 0 where there is none */
    const char *message;
    const char *traceback; /* of a mod's error, in several lines, or null */
    uint64_t reserved[3];
} MoteErrorInfo;

/* It uses the current OpenGL context. With none, it makes one that needs no window. */
MoteResult mote_make_world(const MoteWorldDesc *desc, MoteWorldId *world);
MoteResult mote_destroy_world(MoteWorldId world);

/* Pushes the world, as `mote.world` would give it, onto a thread of the state that it was made with. */
MoteResult mote_push_world(MoteWorldId world, void *lua_state);

/* Simulates dt seconds, up to `max_dt`, and runs hooks, tasks and listeners. mote_advance drops no time. */
MoteResult mote_update(MoteWorldId world, double dt);
MoteResult mote_advance(MoteWorldId world, double seconds);

/* In world axes. A force is divided by mass, and gravity is not. */
MoteResult mote_set_world_force(MoteWorldId world, MoteVector force);
MoteResult mote_set_world_gravity(MoteWorldId world, MoteVector gravity);
MoteResult mote_set_world_paused(MoteWorldId world, bool paused);
MoteResult mote_set_world_time_scale(MoteWorldId world, double scale);
MoteResult mote_set_world_quality(MoteWorldId world, double quality); /* from 0 to 1; scales rates and bursts */

/* Applies saved changes now. A broken file is no failure: the last good version runs on, and the error is listed. */
MoteResult mote_reload(MoteWorldId world, size_t *files_reloaded);

/* The errors of hooks, tasks and reloads. Each stays until its file loads cleanly. */
MoteResult mote_get_errors(MoteWorldId world, const MoteErrorInfo **errors, size_t *count);
MoteResult mote_get_stats(MoteWorldId world, MoteWorldStats *stats);
MoteResult mote_get_device(MoteWorldId world, MoteDeviceInfo *device);
MoteResult mote_sync(MoteWorldId world); /* waits for the GPU */

/* A snapshot of all that the world holds, to free with mote_free. It waits for the GPU. */
MoteResult mote_save(MoteWorldId world, void **bytes, size_t *size);
void mote_free(void *bytes);

/* Replaces all that the world holds, or else changes nothing. Listeners, meshes and targets stay. Other ids go stale:
 * find their successors by name. */
MoteResult mote_restore(MoteWorldId world, const void *bytes, size_t size);

/* The oldest of that name. */
MoteResult mote_find_instance(MoteWorldId world, const char *name, MoteInstanceId *instance);
MoteResult mote_find_node(MoteWorldId world, const char *name, MoteNodeId *node);
MoteResult mote_find_force(MoteWorldId world, const char *name, MoteForceId *force);
MoteResult mote_find_collider(MoteWorldId world, const char *name, MoteColliderId *collider);
MoteResult mote_find_light(MoteWorldId world, const char *name, MoteLightId *light);
MoteResult mote_get_instances(MoteWorldId world, const MoteInstanceId **instances, size_t *count); /* oldest first */

/* ---- Levels, and what they cost ---- */

/* An effect is a Lua file's path, or "mount:name" for one of a mount or a mod. mote_preload compiles it now, so that
 * its first spawn does not hitch, and keeps it until mote_unload. */
MoteResult mote_preload(MoteWorldId world, const char *effect);

/* Returns at once, and each update then does a little of the work. A failure is listed among the world's errors. A
 * spawn of an effect that is not ready waits for it. */
MoteResult mote_preload_in_background(MoteWorldId world, const char *effect);
MoteResult mote_get_loading_count(MoteWorldId world, size_t *count); /* of those that are not ready */

/* Ends every instance, node, light, force and collider of the game's, and drops the events of their particles that
 * still wait. Listeners, groups, fog, meshes, targets and mods stay. */
MoteResult mote_clear(MoteWorldId world);

/* Frees an effect. While it has an instance, nothing changes, and `is_unloaded` is false. That may be null. */
MoteResult mote_unload(MoteWorldId world, const char *effect, bool *is_unloaded);

typedef struct MoteCostInfo {
    const char *name; /* an effect's path, or a mod's name */
    const char *mod;  /* that pays for an effect, or null */
    uint64_t instances, particles;
    uint64_t gpu_bytes;
    uint64_t lua_bytes; /* of a mod */
    double script_ms;   /* in Lua, for each update since the last profile */
    double gpu_ms;      /* or -1 until it has been measured */
    uint64_t reserved[8];
} MoteCostInfo;

typedef struct MoteProfileInfo {
    const MoteCostInfo *effects; /* those that are loaded */
    size_t effect_count;
    const MoteCostInfo *mods; /* in the order of mote_get_mods */
    size_t mod_count;
    uint64_t reserved[8];
} MoteProfileInfo;

/* It never waits for the GPU. With `times_gpu`, the effects take turns to be timed there in the frames that follow. */
MoteResult mote_get_profile(MoteWorldId world, bool times_gpu, MoteProfileInfo *profile);

/* ---- Groups: instances that are paused and drawn apart, such as a menu's ---- */

/* "world" and "ui" always exist. Another does once this or a spawn has named it. */
MoteResult mote_add_group(MoteWorldId world, const char *group);
MoteResult mote_set_group_paused(MoteWorldId world, const char *group, bool paused);
MoteResult mote_set_group_time_scale(MoteWorldId world, const char *group, double scale);

/* ---- Nodes: transforms in a hierarchy, for other things to follow ---- */

/* What is made at the origin takes its first position before an update as its placement, and leaves no streak. */
typedef struct MoteNodeDesc {
    const char *name;
    MoteNodeId parent;
    MoteVector position;
    MoteQuaternion rotation; /* none */
    MoteVector scale;        /* 1, 1, 1 */
    uint64_t reserved[8];
} MoteNodeDesc;

MoteResult mote_make_node(MoteWorldId world, const MoteNodeDesc *desc, MoteNodeId *node);
MoteResult mote_destroy_node(MoteNodeId node); /* what is attached to it stays where it is, but see `on_node_end` */

/* Relative to the parent. The next update's births are spread along the way, unless it is a teleport. */
MoteResult mote_set_node_position(MoteNodeId node, MoteVector position);
MoteResult mote_set_node_rotation(MoteNodeId node, MoteQuaternion rotation);
MoteResult mote_set_node_scale(MoteNodeId node, MoteVector scale);
MoteResult mote_teleport_node(MoteNodeId node, MoteVector position);
MoteResult mote_get_node_world_position(MoteNodeId node, MoteVector *position);
MoteResult mote_get_node_world_rotation(MoteNodeId node, MoteQuaternion *rotation);

/* Under a new parent it keeps its offset. With a null one it stays where it is. So do instances and lights. */
MoteResult mote_attach_node(MoteNodeId node, MoteNodeId parent);

/* ---- Instances: playing copies of an effect ---- */

/* The node for an effect's forces and colliders that say `node = name`, and for `env.nodes`. */
typedef struct MoteNodeBinding {
    const char *name;
    MoteNodeId node;
} MoteNodeBinding;

typedef struct MoteSpawnDesc {
    const char *name;
    MoteNodeId node; /* to follow */
    MoteVector position;
    MoteQuaternion rotation; /* none */
    MoteVector scale;        /* 1, 1, 1 */
    MoteValues params;
    const MoteNodeBinding *bindings;
    size_t binding_count;
    uint32_t seed;           /* one of its own, from the world's */
    bool once;               /* it is destroyed when it finishes */
    void *user_data;         /* the game's own, which its events give back */
    const char *group;       /* "world" */
    const char *on_node_end; /* when its node is destroyed: "stay", or "stop" or "destroy" */
    const MoteColor *tint;   /* multiplies the colour of its particles: white */
    uint64_t reserved[4];
} MoteSpawnDesc;

/* What a nested instance has more than another. See docs/nested-effects.md. */
typedef struct MoteNestingDesc {
    double delay;     /* seconds until it starts */
    bool world_space; /* it is placed in the world, and stays there. With a zero position, it starts at its owner */
    bool lasting;     /* it is not destroyed when it finishes, unless it is `once` */
    uint64_t reserved[4];
} MoteNestingDesc;

typedef struct MoteInstanceInfo {
    const char *name;     /* or null */
    MoteVector position;  /* in world space */
    double time;          /* seconds played */
    bool finished;        /* nothing is alive, or still to be born */
    MoteInstanceId owner; /* that it is nested in, or null */
    uint64_t reserved[7];
} MoteInstanceInfo;

MoteResult mote_spawn(MoteWorldId world, const char *effect, const MoteSpawnDesc *desc, MoteInstanceId *instance);
MoteResult mote_destroy_instance(MoteInstanceId instance);
MoteResult mote_get_instance_info(MoteInstanceId instance, MoteInstanceInfo *info);

/* mote never reads or frees the data, and a snapshot does not hold it. Free it at MOTE_EVENT_DESTROYED. */
MoteResult mote_set_instance_user_data(MoteInstanceId instance, void *user_data);
MoteResult mote_get_instance_user_data(MoteInstanceId instance, void **user_data);

/* Plays an effect, or the entry of that name in the owner's `effects`, as a part of the owner and in its group. */
MoteResult mote_spawn_nested(MoteInstanceId owner, const char *effect, const MoteSpawnDesc *desc,
                             const MoteNestingDesc *nesting, MoteInstanceId *instance);

/* The newest of that name among the effects that are nested directly in it. */
MoteResult mote_find_nested_instance(MoteInstanceId owner, const char *name, MoteInstanceId *instance);

/* mote_set_param(fx, mote_number("heat", 2)). A param is a number, a vector or a colour. */
MoteResult mote_set_param(MoteInstanceId instance, MoteValue param);
MoteResult mote_get_param(MoteInstanceId instance, const char *name, MoteValue *param);

MoteResult mote_set_instance_position(MoteInstanceId instance, MoteVector position);
MoteResult mote_set_instance_rotation(MoteInstanceId instance, MoteQuaternion rotation);
MoteResult mote_set_instance_scale(MoteInstanceId instance, MoteVector scale);
MoteResult mote_teleport_instance(MoteInstanceId instance, MoteVector position);
MoteResult mote_attach_instance(MoteInstanceId instance, MoteNodeId node);
MoteResult mote_bind_node(MoteInstanceId instance, const char *name, MoteNodeId node);

MoteResult mote_set_instance_tint(MoteInstanceId instance, MoteColor tint);
MoteResult mote_set_instance_visible(MoteInstanceId instance, bool visible); /* a hidden one is still simulated */
MoteResult mote_set_instance_paused(MoteInstanceId instance, bool paused);
MoteResult mote_set_instance_time_scale(MoteInstanceId instance, double scale);
MoteResult mote_stop_instance(MoteInstanceId instance); /* ends its rates and bursts; the living finish their lives */
MoteResult mote_restart_instance(MoteInstanceId instance);
MoteResult mote_seek_instance(MoteInstanceId instance, double time);

/* ---- Emitters: the parts of an instance ---- */

typedef struct MoteEmitDesc {
    const MoteVector *position; /* in world space: the emitter's */
    MoteVector velocity;        /* added, in world space */
    const MoteColor *color;     /* the emitter's */
    double size;                /* the emitter's */
    MoteValues attributes;      /* in place of those that the emitter declares */
    uint64_t reserved[4];
} MoteEmitDesc;

/* The id follows its emitter through reloads, and is stale while the effect has none of that name. */
MoteResult mote_find_emitter(MoteInstanceId instance, const char *name, MoteEmitterId *emitter);
MoteResult mote_get_emitter(MoteInstanceId instance, size_t index, MoteEmitterId *emitter); /* from 0 */

/* They are born at the start of the next update. Fractions add up. */
MoteResult mote_emit(MoteEmitterId emitter, double count, const MoteEmitDesc *desc);
MoteResult mote_set_emitter_rate(MoteEmitterId emitter, double rate);
MoteResult mote_set_emitter_active(MoteEmitterId emitter, bool active);
MoteResult mote_set_emitter_force(MoteEmitterId emitter, MoteVector force); /* adds to the world's */
MoteResult mote_attach_emitter(MoteEmitterId emitter, MoteNodeId node);     /* with null, it follows its instance */
MoteResult mote_count_particles(MoteEmitterId emitter, size_t *count);      /* waits for the GPU */

/* ---- Meshes from memory ---- */

/* Each array has its numbers vertex after vertex, with no gaps. Indices count from 0. See docs/meshes.md. */
typedef struct MoteMeshDesc {
    const float *positions; /* three for each vertex */
    size_t vertex_count;
    const uint32_t *triangles; /* three indices for each, anticlockwise as seen from the front */
    size_t triangle_count;
    const float *uvs;       /* two for each vertex, from a texture's top left: none */
    const float *normals;   /* three for each vertex: each triangle is flat */
    const uint16_t *joints; /* four bones for each vertex: it has no skin */
    const float *weights;   /* four for each vertex, with 0 for a joint that is not used */
    uint64_t reserved[8];
} MoteMeshDesc;

/* Its id outlasts a restore. For a collider, pass mote_mesh("mesh", id) among the fields. */
MoteResult mote_make_mesh(MoteWorldId world, const MoteMeshDesc *desc, MoteMeshId *mesh);

/* The kinds are quad, box, sphere, ring and cylinder, with the fields that they have in Lua. */
MoteResult mote_make_built_in_mesh(MoteWorldId world, const char *kind, MoteValues fields, MoteMeshId *mesh);
MoteResult mote_destroy_mesh(MoteMeshId mesh); /* what is using it keeps it, in its last pose */

/* Each matrix is 16 numbers, column by column. The next update's births are spread along the way to this pose. */
MoteResult mote_set_mesh_bones(MoteMeshId mesh, const float *matrices, size_t count);

/* For the effect's shapes that say `mesh = name`. With a null one, they give no births. */
MoteResult mote_bind_mesh(MoteInstanceId instance, const char *name, MoteMeshId mesh);

/* ---- A world's forces, colliders and lights ---- */

/* The kinds and their fields are those of Lua, in docs/reference.md and docs/light.md:
 *     force     gravity, constant, drag, wind, attract, vortex, turbulence, field
 *     collider  plane, sphere, box, capsule, heightmap, mesh, depth
 *     light     directional, point, spot, ambient
 * {.kind = "sphere", .fields = MOTE_VALUES(mote_number("radius", 2), mote_number("bounce", 0.5))} */
typedef struct MoteFixtureDesc {
    const char *kind;
    MoteValues fields;
    const char *name;
    MoteNodeId node; /* its fields are in this node's frame */
    uint64_t reserved[8];
} MoteFixtureDesc;

/* Each mote_set_ changes the fields that it is given, and keeps the rest. */
MoteResult mote_add_force(MoteWorldId world, const MoteFixtureDesc *desc, MoteForceId *force);
MoteResult mote_set_force(MoteForceId force, MoteValues fields);
MoteResult mote_attach_force(MoteForceId force, MoteNodeId node);
MoteResult mote_destroy_force(MoteForceId force);

MoteResult mote_add_collider(MoteWorldId world, const MoteFixtureDesc *desc, MoteColliderId *collider);
MoteResult mote_set_collider(MoteColliderId collider, MoteValues fields); /* to push particles, move its node */
MoteResult mote_attach_collider(MoteColliderId collider, MoteNodeId node);
MoteResult mote_destroy_collider(MoteColliderId collider);

MoteResult mote_add_light(MoteWorldId world, const MoteFixtureDesc *desc, MoteLightId *light);
MoteResult mote_set_light(MoteLightId light, MoteValues fields);
MoteResult mote_set_light_visible(MoteLightId light, bool visible);
MoteResult mote_attach_light(MoteLightId light, MoteNodeId node);
MoteResult mote_destroy_light(MoteLightId light);

/* A point light that a particle gave, for the game's own renderer. */
typedef struct MoteParticleLightInfo {
    MoteVector position; /* in world space */
    MoteColor color;     /* with 1 in its brightest channel */
    double intensity;    /* linear */
    double range;
    uint64_t reserved[4];
} MoteParticleLightInfo;

/* Those of two updates ago, the brightest first. It never waits for the GPU. */
MoteResult mote_get_particle_lights(MoteWorldId world, const MoteParticleLightInfo **lights, size_t *count);

/* ---- Events: what particles and mods send, and the ends of instances ---- */

typedef enum MoteEventKind {
    MOTE_EVENT_PARTICLE,
    MOTE_EVENT_MESSAGE,
    MOTE_EVENT_FINISHED,  /* an instance has nothing alive, or still to be born. Its name is "finished" */
    MOTE_EVENT_DESTROYED, /* an instance has ended, for any reason, and this is its last event: "destroyed" */
} MoteEventKind;

typedef struct MoteEventInfo {
    MoteEventKind kind;
    const char *name;

    MoteInstanceId instance; /* null for a message. It may be stale by now */

    /* A particle's. What update N sends arrives in update N + 2. */
    uint32_t particle;                     /* its id */
    MoteVector position, velocity, normal; /* in world space; the normal is zero unless it collided */
    double value;

    /* A mod's message. */
    const char *mod;
    MoteValues data;

    void *user_data; /* the instance's. For a particle of a nested one that has none, its owner's */
    uint64_t reserved[7];
} MoteEventInfo;

typedef void MoteEventCallback(void *user, const MoteEventInfo *event);

/* Calls back for each event of that name, which lasts until it returns. With no callback, they wait for
 * mote_next_event: up to 131,072, past which they count in `dropped_events`. */
MoteResult mote_listen(MoteWorldId world, const char *name, MoteEventCallback *callback, void *user,
                       MoteListenerId *listener);

/* The same for MOTE_EVENT_FINISHED or MOTE_EVENT_DESTROYED, of the instances that this header's calls have spawned or
 * given user data. They come at the end of an update, a clear or a restore. mote_destroy_world gives the last of them
 * to callbacks, so a game that polls calls mote_clear first. None that has user data is dropped. */
MoteResult mote_listen_to_instances(MoteWorldId world, MoteEventKind kind, MoteEventCallback *callback, void *user,
                                    MoteListenerId *listener);
MoteResult mote_cancel_listener(MoteListenerId listener);

/* Takes the oldest that waits, or gives MOTE_ERROR_NOT_FOUND: while (mote_next_event(world, &e) == MOTE_SUCCESS) */
MoteResult mote_next_event(MoteWorldId world, MoteEventInfo *event);

/* ---- Mounts and mods ---- */

/* What each mod may spend. docs/modding.md has the defaults. */
typedef struct MoteModBudget {
    double time;      /* seconds in a frame */
    double load_time; /* seconds */
    uint64_t memory;  /* bytes */
    uint64_t particles, instances;
    uint64_t gpu_memory; /* bytes */
    double total_time;   /* seconds in a frame, for all of the world's mods together */
    uint64_t zip_size;   /* bytes that a zip may unpack to */
    uint64_t reserved[6];
} MoteModBudget;

typedef struct MoteModInfo {
    const char *name;
    const char *version; /* or null */
    bool enabled;
    const char *error; /* why it is off, or null */
    const char *const *conflicts;
    size_t conflict_count;
    const char *author, *description; /* or null */
    MoteValues settings;              /* its defaults, with what the game has set */
    const char *traceback;            /* of its error, or null */
    uint64_t reserved[3];
} MoteModInfo;

/* Names a folder's effects "name:effect", by which mods may patch and replace them. */
MoteResult mote_mount(MoteWorldId world, const char *name, const char *folder);

/* Loads each mod in a folder, zipped or not. One that fails is turned off and logged, and is no failure of this call.
 */
MoteResult mote_load_mods(MoteWorldId world, const char *folder, const MoteModBudget *budget);
MoteResult mote_get_mods(MoteWorldId world, const MoteModInfo **mods, size_t *count);
MoteResult mote_load_mod(MoteWorldId world, const char *name); /* MOTE_ERROR_LOAD_FAILED if it stays off */
MoteResult mote_unload_mod(MoteWorldId world, const char *name);
MoteResult mote_signal(MoteWorldId world, const char *name, MoteValues data); /* to each mod's `on_signal` */

/* Overrides the defaults of a mod's `settings`, before or after it is loaded. */
MoteResult mote_set_mod_settings(MoteWorldId world, const char *name, MoteValues settings);

/* ---- Drawing ---- */

/* Give either the game's two matrices, or a place to look from. */
typedef struct MoteCameraDesc {
    const float *view, *projection; /* 16 numbers each, column by column, as OpenGL has them */
    bool reversed_z;                /* near is at a depth of 1 */
    bool zero_to_one;               /* the projection is for glClipControl's GL_ZERO_TO_ONE */
    bool y_down;                    /* for 2D: the top of a sprite is towards -Y. Either kind of camera takes it */

    MoteVector position; /* 0, 0, 5, if the target is at the origin too */
    MoteVector target;
    MoteVector up;                /* +Y */
    double fov;                   /* vertical: 45 degrees */
    double height;                /* in metres; it makes the view orthographic */
    double width;                 /* of an orthographic view: by the picture's shape */
    double near_plane, far_plane; /* 0.05, or 0 if it is orthographic; 10,000 */

    const double *precise_view; /* in place of `view`, for a camera that is far from the origin */
    uint64_t reserved[15];
} MoteCameraDesc;

#define MOTE_WINDOW_FRAMEBUFFER UINT32_MAX

/* Both ends are included, and either may be infinite. */
typedef struct MoteLayerRange {
    double from, to;
} MoteLayerRange;

/* Where to draw, and what: a target, or else a framebuffer of the game's. See docs/host-gl.md. */
typedef struct MoteSurfaceDesc {
    MoteTargetId target;
    uint32_t framebuffer;    /* OpenGL's name for it, or MOTE_WINDOW_FRAMEBUFFER: the one that is bound */
    int x, y, width, height; /* the viewport, from the bottom left: the one that is set */
    uint32_t depth_texture;  /* the 2D texture that is its depth attachment: found, in a core profile of 4.5 */
    const char *encoding;    /* of the values that are written and blended: "auto", or "linear" or "srgb" */
    double resolution; /* of translucent particles: 1, or 0.5 or 0.25, which fill fewer pixels. A target takes it too */
    const char *const *groups; /* the names of those to draw: all. A target takes these and `layers` too */
    size_t group_count;
    const MoteLayerRange *layers; /* all */
    uint64_t reserved[12];
} MoteSurfaceDesc;

/* It tests against the surface's depth, and never moves time. */
MoteResult mote_draw(MoteWorldId world, const MoteCameraDesc *camera, const MoteSurfaceDesc *surface);

/* Give either `density`, for fog that thickens exponentially, or `from` and `to`, for fog that does so evenly. */
typedef struct MoteFogDesc {
    MoteColor color; /* its alpha is the most that it hides, and 0 there means all */
    double density;  /* for each metre */
    double from, to; /* metres from the eye */
    uint64_t reserved[8];
} MoteFogDesc;

/* Fogs particles as the game fogs its scene. With null there is none. */
MoteResult mote_set_fog(MoteWorldId world, const MoteFogDesc *desc);

typedef struct MoteTextureDesc {
    const char *encoding; /* of the values that sampling it gives: "srgb" or "linear". By default, as its format says */
    bool flip;            /* its first row is the bottom of the picture, as in one that OpenGL has drawn */
    bool premultiplied;
    bool unchanging; /* it is copied once, and not for each draw that uses it */
    uint64_t reserved[8];
} MoteTextureDesc;

/* Lends effects a 2D texture of the game's, by OpenGL's name for it, as `texture = "host:name"`. 0 takes it back. */
MoteResult mote_set_texture(MoteWorldId world, const char *name, uint32_t texture, const MoteTextureDesc *desc);

/* ---- Targets: pictures with no window ---- */

typedef struct MoteTargetDesc {
    int width, height;  /* 640 by 360 */
    const char *format; /* "rgba32f", or "rgba16f" or "rgba8" */
    uint64_t reserved[8];
} MoteTargetDesc;

/* How light becomes a picture. See docs/pictures.md. */
typedef struct MotePictureDesc {
    double bloom;            /* from 0 to 1 */
    double exposure;         /* 1 */
    const char *tone_map;    /* "none", or "bleach", "filmic" or "reinhard" */
    const char *blend_space; /* where its clear pixels will be mixed: "linear", or "srgb" */
    uint64_t reserved[8];
} MotePictureDesc;

/* Colour and depth, which start out opaque black and far. It ends with its world. */
MoteResult mote_make_target(MoteWorldId world, const MoteTargetDesc *desc, MoteTargetId *target);
MoteResult mote_clear_target(MoteTargetId target, MoteColor color);
MoteResult mote_destroy_target(MoteTargetId target);

/* These wait for the GPU. Pixels are sRGB and straight alpha, four bytes each, from the top left. The file is a PNG. */
MoteResult mote_read_target(MoteTargetId target, const MotePictureDesc *desc, uint8_t *pixels, size_t size);
MoteResult mote_save_target(MoteTargetId target, const MotePictureDesc *desc, const char *path);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
#endif
