--- What a snapshot's tree holds. Nodes, props, lights, forces, colliders, instances, scenes, mods, tasks and listeners
--- are numbered together, oldest first, and name each other by those numbers. What format 1 lacks is not required.
local TableCursor = require("runtime.effect.schema.table_cursor")
local arguments = require("runtime.script.arguments")
local core = require("runtime.script.native.core")
local fog = require("runtime.script.host.fog")
local format = require("runtime.script.snapshot.format")
local groups = require("runtime.script.groups")
local node_ends = require("runtime.script.node_ends")
local saved_nesting = require("runtime.script.snapshot.nested")
local saved_changes = require("runtime.script.mods.undo.saved_changes")
local types = require("runtime.effect.schema.types")

local contents = {}

--- MOTE_MAX_NODE_DEPTH.
local MAX_NODE_DEPTH = 1024

local MOST = 1 << 30

local function need(make, description)
  description = description or {}
  description.required = true
  return make(description)
end

local function record(entries)
  return need(types.nested, { record = types.record(entries) })
end

local function list(item, most)
  return need(types.list, { item = item, most = most or MOST })
end

local function option(...)
  return need(types.option, { options = { ... } })
end

--- Bytes that the runtime wrote.
local function part_type(kind)
  return types.type("part", function(_, value, reader)
    local wrong = core.check_part(kind, types.string({}):check(value, reader))
    if wrong then reader:fail("in %s, %s", reader.name, wrong) end
    return value
  end)
end

local function part(kind)
  return need(part_type(kind))
end

local STRING, NAME, BOOLEAN = need(types.string), types.string {}, need(types.boolean)
local NUMBER, LINK = need(types.integer, { min = 1, max = MOST }), types.integer { min = 1, max = MOST }
local ROW, SCALE =
  need(types.integer, { min = 0, max = MOST }), need(types.number, { min = 0, max = arguments.TIME_SCALE.max })
local ANY = need(types.type("any", function(_, value)
  return value
end))

local FLAG, PACKED, INTEGER = types.boolean {}, types.type("any", ANY.check) {}, types.integer {}

--- A time on a task's clock.
local TIME = types.number { min = -1, endless = true }

local function optional_list(item)
  return types.list { item = item, most = MOST, default = {} }
end

local function optional(nested)
  return types.nested { record = nested.record }
end

local FILE = record {
  { "path", need(types.path) },
  { "near", types.path {} },
  { "mount", NAME },
  { "within", types.path {} },
  { "stock", types.path {} },
}
local NODE = { { "parent", LINK }, { "transform", part("node") } }

--- `owner` is the instance, scene or mod whose `on_start` or `on_load` made it, or with `is_later` another of its hooks.
--- `maker` is the mod whose code did.
local function owned(entries)
  local shared = { { "number", NUMBER }, { "name", NAME }, { "owner", LINK }, { "is_later", FLAG }, { "maker", NAME } }
  return record(table.move(entries, 1, #entries, #shared + 1, shared))
end

--- `payer` is the mod that a light, a force or a collider is for, or that has taken on an instance's particles.
local function object(entries)
  return owned { { "payer", NAME }, NODE[1], NODE[2], table.unpack(entries) }
end

--- An option of the call that makes it: a plain value, a file, or a thing that is a field.
local SETTING = record {
  { "name", STRING },
  { "value", PACKED },
  { "file", optional(FILE) },
  { "field", LINK },
}
local SURROUNDING = object { { "kind", STRING }, { "settings", list(SETTING, 64) } }

local SHOWN = object { { "visible", BOOLEAN }, { "settings", list(SETTING, 64) } }

local KEEPING = option("fixed", "range", "column")
local EMITTER = record {
  { "key", STRING },
  { "bytes", STRING },
  { "space", option("world", "local", "mixed") },
  { "turns", BOOLEAN },
  { "stateless", BOOLEAN },
  { "kept", record { { "lifetime", KEEPING }, { "mass", KEEPING }, { "angle", KEEPING }, { "spin", KEEPING } } },
  { "columns", list(STRING, 4096) },
}

--- Format 1 has copies of the mods' states, in place of their values.
local MOD_STATES = types.list { item = record { { "mod", STRING }, { "state", ANY } }, most = MOST }

--- The file of a mod's effect is relative to that mod's folder. One that is written inside a script has that script's
--- file, and its `definition`. One that is written in another's `effects` has that `entry`.
local EFFECT = record {
  { "file", FILE },
  { "entry", optional(record { { "effect", NUMBER }, { "key", STRING } }) },
  { "mod", NAME },
  { "definition", PACKED },
  { "is_dropped", FLAG },
  { "free_rows", list(ROW) },
  { "emitters", list(EMITTER, 256) },
}

--- See behaviours.lua.
local BEHAVIOUR = optional(record {
  { "clock", need(types.number, { min = 0 }) },
  { "start", INTEGER },
  { "has_own_start", FLAG },
  { "start_mods", NAME },
  { "skipped", types.number { min = 0 } },
  { "skips_emits", FLAG },
  { "has_updated", FLAG },
  { "has_spawned", FLAG },
  { "tasks_end_at", TIME },
  { "ends_at", TIME },
  { "fields", PACKED },
})

--- See tasks.lua. The `body` and `thread` of one that has a `mod` are things of that mod's.
local TASK = owned {
  { "mod", NAME },
  { "behaviour", NUMBER },
  { "body", PACKED },
  { "hash", INTEGER },
  { "thread", PACKED },
  { "wake", need(types.number, { min = 0, endless = true }) },
  { "next_update", FLAG },
  { "has_run", FLAG },
  { "is_saving", FLAG },
}
local LISTENER = owned {
  { "mod", NAME },
  { "behaviour", LINK },
  { "source", LINK },
  { "followers", types.integer { min = 0, max = MOST } },
  { "body", PACKED },
}

--- See nested.lua.
local SECONDS = need(types.number, { min = 0 })
local FOLLOWER = record {
  { "name", STRING },
  { "kind", option("number", "vector", "color") },
  { "follows", STRING },
  { "from", types.vector4 {} },
  { "to", types.vector4 {} },
}
local NESTING = record {
  { "owner", LINK },
  { "key", NAME },
  { "name", NAME },
  { "is_attached", BOOLEAN },
  { "is_dormant", FLAG },
  { "hidden", FLAG },
  { "made_at", SECONDS },
  { "delay", SECONDS },
  { "waited", SECONDS },
  { "applied", list(record { { "name", STRING }, { "bytes", STRING } }) },
  { "followers", list(FOLLOWER) },
}

local INSTANCE = object {
  { "link", optional(NESTING) },
  { "spawns", LINK },
  { "ended_entries", types.list { item = STRING, most = MOST } },
  { "effect", NUMBER },
  { "row", ROW },
  { "bytes", part("instance") },
  { "bounds", part_type("bounds") {} }, -- format 1 has none, and they are measured anew
  { "once", BOOLEAN },
  { "group", types.string { default = "world" } },
  { "on_node_end", node_ends.FIELD },
  { "start_order", types.integer { min = 1 } },
  { "finishing", types.boolean {} },
  { "paused", BOOLEAN },
  { "time_scale", SCALE },
  { "tint", arguments.COLOR },
  { "state", ANY },
  { "behaviour", BEHAVIOUR },
  { "mod_states", MOD_STATES },
  { "params", list(record { { "name", STRING }, { "is_number", BOOLEAN }, { "value", need(types.vector4) } }) },
  {
    "changes",
    types.list { item = saved_changes.layer_type(types.nested { record = types.record(NODE) }), most = MOST },
  },
  { "bindings", list(record { { "name", STRING }, { "node", NUMBER } }) },
  { "meshes", optional_list(record { { "name", STRING }, { "mesh", PACKED } }) },
  { "attachments", list(record { { "key", STRING }, table.unpack(NODE) }) },
}

--- See values/stacks.lua. Registers are packed as a table's entries are.
local FRAME = record {
  { "code", LINK },
  { "upvalues", optional_list(NUMBER) },
  { "pc", types.integer { min = 0, max = MOST, default = 0 } },
  { "registers", optional_list(ANY) },
  { "varargs", optional_list(ANY) },
  {
    "shared",
    types.list { item = record { { "register", NUMBER }, { "upvalue", NUMBER } }, most = 255, default = {} },
  },
}

--- See values/packer.lua for Lua's own kinds, and state.lua for mote's.
local THING = record {
  { "kind", STRING },
  { "origin", LINK },
  { "is_state", FLAG },
  { "is_dead", FLAG },
  { "entries", optional_list(ANY) },
  { "metatable", PACKED },
  { "value", PACKED },
  { "code", LINK },
  { "upvalues", optional_list(NUMBER) },
  { "frames", optional_list(FRAME) },
  { "number", LINK },
  { "line", INTEGER },
  { "class", NAME },
  { "name", NAME },
  { "key", NAME },
  { "resolution", types.list { item = NUMBER, most = 3 } },
  { "bytes", NAME },
  { "edits", NAME },
  { "in_use", FLAG },
}

--- See scripts.lua, codes.lua and values/origins.lua.
local SCRIPT = record {
  { "mod", NAME },
  { "file", optional(FILE) },
  { "parent", LINK },
  { "name", NAME },
  { "signature", INTEGER },
}
local CODE = record { { "script", NUMBER }, { "hash", need(types.integer) }, { "line", INTEGER } }
local PATH = record {
  { "parent", LINK },
  { "script", LINK },
  { "key", PACKED },
  { "upvalue", NAME },
  { "line", INTEGER },
  { "metatable", FLAG },
}

--- The values of one Lua state.
local VALUES = {
  { "codes", optional_list(CODE) },
  { "paths", optional_list(PATH) },
  { "things", list(THING) },
}

--- See guests.lua. `fields` are those that the mod has set on an instance or on itself, such as `state`.
local MOD_VALUES = record {
  { "fields", list(record { { "number", NUMBER }, { "value", PACKED } }) },
  { "random", STRING },
  table.unpack(VALUES),
}
local MOD = record {
  { "number", NUMBER },
  { "name", STRING },
  { "mod_states", MOD_STATES },
  { "behaviour", BEHAVIOUR },
  { "signals", PACKED },
  { "values", optional(MOD_VALUES) },
}

local GROUP =
  record { { "name", need(types.type("string", groups.NAME.check)) }, { "paused", BOOLEAN }, { "time_scale", SCALE } }

local SNAPSHOT = record {
  { "world", part("world") },
  { "paused", BOOLEAN },
  { "time_scale", SCALE },
  { "groups", optional_list(GROUP) },
  { "fog", fog.SAVED },
  { "nodes", list(object {}) },
  { "props", list(SHOWN) },
  { "lights", types.list { item = SHOWN, most = MOST, default = {} } },
  { "forces", list(SURROUNDING) },
  { "colliders", list(SURROUNDING) },
  { "effects", list(EFFECT) },
  { "instances", list(INSTANCE) },
  { "scenes", list(record { { "number", NUMBER }, { "file", FILE }, { "state", ANY }, { "behaviour", BEHAVIOUR } }) },
  { "scripts", optional_list(SCRIPT) },
  { "messages", optional_list(record { { "mod", STRING }, { "name", STRING }, { "data", PACKED } }) },
  { "tasks", optional_list(TASK) },
  { "listeners", optional_list(LISTENER) },
  { "active", optional_list(NUMBER) }, -- those whose hooks and tasks each update runs, in that order
  { "mods", types.list { item = MOD, most = MOST, default = {} } },
  {
    "events",
    list(record { { "instance", LINK }, { "sender", PACKED }, { "name", NAME }, { "bytes", part("event") } }),
  },
  { "overdue", types.list { item = record { { "event", PACKED }, { "left", INTEGER } }, most = MOST } },
  table.unpack(VALUES),
}

--- Parents are nodes, and come before their children.
local function check_links(saved)
  local depths, taken, instances = {}, {}, {}
  local function depth_under(placed)
    local above = not placed.parent and 0 or depths[placed.parent] or format.refuse("a parent is missing")
    return above < MAX_NODE_DEPTH and above + 1 or format.refuse("its nodes nest too deep")
  end
  for _, sort in ipairs { "nodes", "props", "lights", "forces", "colliders", "instances", "scenes", "mods" } do
    for _, each in ipairs(saved[sort]) do
      if taken[each.number] then format.refuse("two objects have one number") end
      local depth = depth_under(each)
      taken[each.number], depths[each.number] = true, sort == "nodes" and depth or nil
      for _, attachment in ipairs(each.attachments or {}) do
        depth_under(attachment)
      end
      instances[each.number] = sort == "instances" or nil
    end
  end
  for _, sort in ipairs { "tasks", "listeners" } do
    for _, each in ipairs(saved[sort]) do
      if taken[each.number] then format.refuse("two objects have one number") end
      taken[each.number] = true
    end
  end
  for _, event in ipairs(saved.events) do
    if not (instances[event.instance or false] or type(event.sender) == "table" and not event.instance) then
      format.refuse("an event has no sender")
    end
  end
end

local function check_groups(saved)
  local names = { world = true }
  for _, group in ipairs(saved.groups) do
    names[group.name] = true
  end
  for _, instance in ipairs(saved.instances) do
    if not names[instance.group] then format.refuse("an instance's group is missing") end
  end
end

--- Gives each effect its `instances`, and the `order` in which its rows are laid.
local function check_rows(saved)
  for _, effect in ipairs(saved.effects) do
    effect.instances = {}
  end
  for _, instance in ipairs(saved.instances) do
    local effect = saved.effects[instance.effect] or format.refuse("an instance has no effect")
    table.insert(effect.instances, instance)
  end
  for _, effect in ipairs(saved.effects) do
    local order, seen = effect.instances[1] and effect.free_rows or {}, {}
    for index = #effect.instances, 1, -1 do
      order[#order + 1] = effect.instances[index].row
    end
    for _, row in ipairs(order) do
      if row >= #order or seen[row] then format.refuse("its instances' rows clash") end
      seen[row] = true
    end
    effect.order = order
  end
end

--- Gives each emitter its `shape`.
---@return number gpu_bytes
local function check_emitters(saved)
  local total = 0
  for _, effect in ipairs(saved.effects) do
    for _, emitter in ipairs(effect.emitters) do
      emitter.shape = { instances = #effect.instances, columns = #emitter.columns, stateless = emitter.stateless }
      local wrong, bytes = core.check_batch(emitter.bytes, emitter.shape)
      if wrong then format.refuse("in the particles of %s, %s", effect.file.path, wrong) end
      total = total + bytes
    end
  end
  return total
end

--- It raises unless all is sound. It reads no file.
---@param bytes string
---@return table saved
---@return number gpu_bytes that its particles need
function contents.read(bytes)
  local saved = SNAPSHOT:check(format.decode(bytes), TableCursor.new("restore: this snapshot is damaged"))
  check_links(saved)
  check_groups(saved)
  saved_nesting.check(saved.instances)
  check_rows(saved)
  return saved, check_emitters(saved)
end

return contents
