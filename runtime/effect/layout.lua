--- Decides what an emitter stores for each particle. The base is 32 bytes, and a column adds a word.
---
--- A value that is needed after birth is kept in the cheapest way that works: "fixed" and "range" in its page's header,
--- anything else in a "column". A reload never steps back down, since older particles may need the dearer way.
local layout = {}

--- In the order of KEPT_* in shaders/layout.glsl.
layout.KEPT = { "lifetime", "mass", "angle", "spin" }

local COST = { fixed = 1, range = 2, column = 3 }

---@class mote.Layout
---@field kept table<string, "fixed"|"range"|"column">
---@field space "world"|"local"|"mixed" of the particles that may be alive
---@field turns boolean whether sprites may be at an angle
---@field turns_with_node boolean whether births take their node's turn about Z
---@field born string[] the params that particles remember from birth
---@field columns string[]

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

local LIVE_FIELDS = {}
for _, group in ipairs(require("runtime.effect.schema").GROUPS) do
  for _, entry in ipairs((group.title == "Motion" or group.title == "Look") and group.fields or {}) do
    LIVE_FIELDS[#LIVE_FIELDS + 1] = entry[1]
  end
end

--- The name of the column for one component of a remembered param.
---@param name string
---@param component integer
---@return string
function layout.param_column(name, component)
  return ("param %d %s"):format(component, name)
end

--- How many of its four numbers a param uses.
---@param param mote.ParamDefinition
---@return integer
function layout.param_size(param)
  return param.kind == "number" and 1 or 4
end

---@param emitter mote.EmitterDefinition
---@param params table<string, mote.ParamDefinition>
---@param previous? mote.Layout of the particles that are alive
---@return mote.Layout
function layout.of(emitter, params, previous)
  local given = emitter.given
  local has_direction = given.angle
    or given.spin
    or given.aspect
    or given.pivot
    or emitter.texture
    or emitter.sprite == "triangle"
  local follows_node = emitter.plane == "xy" and has_direction and true or false
  local made = {
    kept = {},
    space = previous and previous.space ~= emitter.space and "mixed" or emitter.space,
    turns = given.angle or given.spin or follows_node or previous ~= nil and previous.turns,
    turns_with_node = follows_node and emitter.space == "world",
    born = born_params(emitter, LIVE_FIELDS),
    columns = {},
  }

  for _, name in ipairs(layout.KEPT) do
    local keeping = keeping_of(emitter[name])
    if made.turns_with_node and (name == "angle" or name == "spin" and given.spin) then keeping = "column" end
    if previous and COST[previous.kept[name]] > COST[keeping] then keeping = previous.kept[name] end
    made.kept[name] = keeping
    if keeping == "column" then made.columns[#made.columns + 1] = name end
  end
  for _, name in ipairs(made.born) do
    for component = 1, layout.param_size(params[name]) do
      made.columns[#made.columns + 1] = layout.param_column(name, component)
    end
  end
  return made
end

return layout
