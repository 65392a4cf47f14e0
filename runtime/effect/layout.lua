--- Decides what an emitter stores for each particle. The base is 32 bytes, and a column adds a word.
---
--- A value that is needed after birth is kept in the cheapest way that works: "fixed" and "range" in its page's header,
--- anything else in a "column". A reload never steps back down, since older particles may need the dearer way.
local attributes = require("runtime.effect.schema.attributes")
local code = require("runtime.effect.code")
local emitter_links = require("runtime.effect.emitter_links")
local orientation = require("runtime.effect.orientation")
local renderer_fields = require("runtime.effect.schema.renderers")
local trigger_state = require("runtime.effect.trigger_state")

local layout = {}

--- In the order of BIRTH_VALUE_* in shaders/layout/particles.glsl.
layout.BIRTH_VALUES = { "lifetime", "mass", "angle", "spin" }

--- Fields of the look that code may write. What it leaves alone, even one channel of a colour, stays live.
layout.STORED_LOOKS = { "size", "color", "frame" }

local COST = { fixed = 1, range = 2, column = 3 }

---@class mote.Column
---@field kind "kept"|"param"|"trait"|"state"|"note"|"tally"|"strip"|"attribute" see `add_columns`
---@field name string
---@field type mote.CodeType of the whole value
---@field component integer
---@field index? integer of an attribute among the attributes, or of a note among the notes, from 0
---@field key string what a reload matches it by

---@class mote.Layout
---@field birth_values table<string, "fixed"|"range"|"column">
---@field space "world"|"local"|"mixed" of the particles that may be alive
---@field turns boolean whether sprites may be at an angle
---@field turns_with_node boolean whether births take their node's turn about Z
---@field keeps_heading boolean whether they take its turn about Y
---@field born string[] the params that particles remember from birth
---@field stateless boolean its columns are then only what `particles()` reads
---@field columns mote.Column[]
---@field stride integer the columns that each page of its pool has room for
---@field numbers table<string, integer> of the columns, by key, from 0

local function keeping_of(value)
  if value.kind == "constant" then return "fixed" end
  return value.kind == "range" and value.from.numbers and value.to.numbers and "range" or "column"
end

local function find_born_params(node, found)
  if node.kind == "param" and node.at_birth then found[node.name] = true end
  for _, inner in pairs(node) do
    if type(inner) == "table" then find_born_params(inner, found) end
  end
end

local function born_params(emitter, live_fields)
  local found, names = {}, {}
  for _, name in ipairs(live_fields) do
    if type(emitter[name]) == "table" then find_born_params(emitter[name], found) end
  end
  for name in pairs(found) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

local LIVE_GROUPS, LIVE_FIELDS =
  {
    Motion = true,
    Look = true,
    Depth = true,
    Material = true,
    Orientation = true,
    Light = true,
    Form = true,
    Children = true,
  }, {}
for _, group in ipairs(require("runtime.effect.schema.emitter").GROUPS) do
  for _, entry in ipairs(LIVE_GROUPS[group.title] and group.fields or {}) do
    LIVE_FIELDS[#LIVE_FIELDS + 1] = entry[1]
  end
end

local function key_of(kind, name, type, component)
  return ("%s %s %d %s"):format(kind, type, component, name)
end

--- The number of a column, if there is one.
---@param stored mote.Layout
---@param kind string
---@param name string
---@param type mote.CodeType
---@param component integer
---@return integer?
function layout.find(stored, kind, name, type, component)
  return stored.numbers[key_of(kind, name, type, component)]
end

--- Whether its particles keep their heading when they stop. Motion blur alone needs none, since it ends with the motion.
---@param emitter mote.EmitterDefinition
---@return boolean
function layout.points_when_stopped(emitter)
  return emitter.align == "velocity"
      and (emitter.given.align or emitter.given.aspect or orientation.is_scaled(emitter))
      and true
    or false
end

--- Whether its trails must record where `look` moves their particles.
---@param emitter mote.EmitterDefinition
---@return boolean
function layout.trails_follow_look(emitter)
  return emitter.trail ~= nil and code.writes(emitter, "position", "look")
end

--- Snapshots store each column's key, so the kinds keep these names: "kept" is a birth value, "trait" a size, colour or
--- frame that code writes, "note" a number of trigger_state.lua, "tally" a channel's count of triggers, and "strip" a
--- word of a trail or a ribbon. Only shaders use the last two.
local function add_columns(made, emitter, params)
  local function add(kind, name, type, index)
    for component = 1, attributes.SIZES[type] do
      if kind ~= "trait" or code.changes(emitter, name, component) then
        local key = key_of(kind, name, type, component)
        made.numbers[key] = #made.columns
        table.insert(
          made.columns,
          { kind = kind, name = name, type = type, component = component, index = index, key = key }
        )
      end
    end
  end
  for _, name in ipairs(layout.BIRTH_VALUES) do
    if made.birth_values[name] == "column" then add("kept", name, "float") end
  end
  for _, name in ipairs(layout.STORED_LOOKS) do
    add("trait", name, attributes.BUILT_IN[name].type)
  end
  local reads_collided = code.reads(emitter, "collided", "update")
    or code.reads(emitter, "collided", "look")
    or code.reads(emitter, "collided", "pixel")
  if reads_collided and not emitter.stateless then add("state", "collided", "boolean") end
  if layout.points_when_stopped(emitter) and not emitter.stateless then add("state", "heading", "vec3") end
  local has_older_rotations = made.space == "mixed" and emitter.align == "fixed"
  if orientation.stores_rotation(emitter) or has_older_rotations then add("state", "rotation", "vec4") end
  if code.changes(emitter, "scale") and not emitter.stateless then add("state", "scale", "vec3") end
  for _, name in ipairs(made.born) do
    add("param", name, params[name].kind == "number" and "float" or "vec4")
  end
  for index, name in ipairs(trigger_state.of(emitter)) do
    add("note", name, "float", index - 1)
  end
  for channel = 1, emitter_links.has_triggers(emitter) and 1 + #emitter.links.children or 0 do
    add("tally", tostring(channel), "float")
  end
  for _, name in ipairs(renderer_fields.columns(emitter)) do
    add("strip", name, "float")
  end
  if layout.trails_follow_look(emitter) then add("strip", "offset by look", "vec4") end
  for index, attribute in ipairs(emitter.attributes) do
    add("attribute", attribute.name, attribute.type, index - 1)
  end
end

--- Emitters share a pool if they have the same stride, so there are only a few strides.
local function shared_stride(columns)
  local stride = columns > 0 and 4 or 0
  while stride < columns do
    stride = stride + math.min(stride, 16)
  end
  return stride
end

---@param emitter mote.EmitterDefinition
---@param params table<string, mote.ParamDefinition>
---@param previous? mote.Layout of the particles that are alive
---@param has_own_pool? boolean
---@return mote.Layout
function layout.of(emitter, params, previous, has_own_pool)
  local given = emitter.given
  local angled = given.angle or given.spin or code.touches(emitter, "angle")
  local has_direction = angled
    or given.aspect
    or orientation.is_scaled(emitter)
    or given.pivot
    or emitter.has_material
    or emitter.texture
    or emitter.sprite == "triangle"
  local follows_node = emitter.plane == "xy" and emitter.align == "camera" and has_direction and true or false
  local keeps_heading = emitter.align == "ground" and emitter.space == "world"
  local made = {
    birth_values = {},
    space = previous and previous.space ~= emitter.space and "mixed" or emitter.space,
    turns = angled or follows_node or keeps_heading or previous ~= nil and previous.turns,
    turns_with_node = follows_node and emitter.space == "world",
    keeps_heading = keeps_heading,
    born = born_params(emitter, LIVE_FIELDS),
    stateless = emitter.stateless,
    columns = {},
    numbers = {},
  }

  for _, name in ipairs(layout.BIRTH_VALUES) do
    local keeping = keeping_of(emitter[name])
    local follows = made.turns_with_node and (name == "angle" or name == "spin" and given.spin)
      or keeps_heading and name == "angle"
    if follows or code.changes(emitter, name) or made.stateless and name == "lifetime" then keeping = "column" end
    if previous and COST[previous.birth_values[name]] > COST[keeping] then keeping = previous.birth_values[name] end
    made.birth_values[name] = keeping
  end
  add_columns(made, emitter, params)
  made.stride = has_own_pool and #made.columns or shared_stride(#made.columns)
  return made
end

--- All that a later layout needs to know of this one, as plain data.
---@param stored mote.Layout
---@return table
function layout.describe(stored)
  local keys = {}
  for index, column in ipairs(stored.columns) do
    keys[index] = column.key
  end
  return {
    kept = stored.birth_values,
    space = stored.space,
    turns = not not stored.turns,
    stateless = stored.stateless,
    columns = keys,
  }
end

--- The reverse, which serves only as a `previous` layout.
---@param described table
---@return mote.Layout
function layout.revive(described)
  local numbers = {}
  for index, key in ipairs(described.columns) do
    numbers[key] = index - 1
  end
  return setmetatable({ numbers = numbers, birth_values = described.kept }, { __index = described })
end

return layout
