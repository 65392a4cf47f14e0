/* What the files of the `core` module share. Core is private: the Lua half in runtime/script checks what users pass,
 * and calls it with plain numbers. A world is a userdata, and what it holds is named by integer handles. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "runtime/gpu/gl/target.h"
#include "runtime/os/encoding.h"
#include "runtime/scene/effect.h"
#include "runtime/script/native/require.h"

#define WORLD_TYPE "mote.core.world"
#define TARGET_TYPE "mote.core.target"
#define IMAGE_TYPE "mote.core.image"

/* The chunk names of mote's own Lua start with this. runtime/base/errors.lua knows it too. */
#define OWN_CHUNK "=[mote] "

/* These raise at the line of the user's call. */
int raise_message(lua_State *L, const char *message);
int raise_on_error(lua_State *L, MoteStatus status);

/* The world is always the first argument, and a handle the second. */
MoteWorld *check_world(lua_State *L);
MoteEffect *check_effect(lua_State *L);
MoteInstance *check_instance(lua_State *L);

/* A call that uses GL goes between these, and the second gives the host its state back before it raises the status.
 * Nothing between them may allocate in Lua, where a finalizer of the host's might run or memory run out. */
MoteWorld *enter_world(lua_State *L);
int leave_gl(lua_State *L, MoteStatus status);

/* For one that must: it calls `body` with the same arguments, inside the world's context. */
int call_in_world(lua_State *L, lua_CFunction body);

/* A node, or an instance's own. Nil gives null. */
MoteNode *check_node(lua_State *L, int index);

/* The same for a handle that is not nil. It returns null, and does not raise, if that has been destroyed. */
MoteNode *find_node(lua_State *L, MoteWorld *world, int index);

MoteHandle to_handle(lua_State *L, int index);
void push_handle(lua_State *L, MoteHandle handle);
void push_instance(lua_State *L, MoteHandle handle);

/* From consecutive arguments. */
void check_numbers(lua_State *L, int first, double *numbers, int count);
void check_vec3(lua_State *L, int first, vec3 vector);

/* From the fields of the table at `index`. */
double number_field(lua_State *L, int index, const char *name);
bool boolean_field(lua_State *L, int index, const char *name);

/* Gives `numbers`, or null if the field is nil. */
const double *numbers_field(lua_State *L, int index, const char *name, double *numbers, int count);

typedef struct Placement {
    MotePlacement placement;
    double position[3], rotation[4], scale[3];
} Placement;

/* Reads a parent's handle at `index`, and a table of position, rotation and scale after it. */
void check_placement(lua_State *L, int index, Placement *read);

/* Pushes an image with no pixels yet. */
MoteImage *push_image(lua_State *L);
MoteTarget *check_target(lua_State *L, int index);

/* Lets the collector feel memory that a userdata holds outside Lua. */
void note_outside_memory(lua_State *L, size_t bytes);

/* Replaces a text file's bytes, at `index`, with its text in UTF-8. */
MoteStatus decode_argument(lua_State *L, int index, MoteTextEncoding *encoding);

void define_type(lua_State *L, const char *name, const luaL_Reg *methods, lua_CFunction finalize);

/* Each of these adds to the core table on top of the stack. */
void open_world(lua_State *L);
void open_transforms(lua_State *L);
void open_target(lua_State *L);
void open_image(lua_State *L);
void open_system(lua_State *L);
void open_text(lua_State *L);
void open_stock(lua_State *L);
void open_guard(lua_State *L);
void open_readers(lua_State *L);
void open_resources(lua_State *L);
void open_meshes(lua_State *L);
void open_events(lua_State *L);
void open_snapshots(lua_State *L);
void open_sandboxes(lua_State *L);
void open_survey(lua_State *L);

/* More methods of the world. */
extern const luaL_Reg budget_methods[], settings_methods[], cost_methods[], host_renderer_methods[];
extern const luaL_Reg asset_buffer_methods[], prop_methods[], light_methods[], world_physics_methods[],
    definition_methods[], program_methods[], node_methods[], instance_methods[], emitter_methods[], event_methods[],
    snapshot_methods[], draw_methods[];
