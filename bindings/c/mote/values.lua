--- Lua's side of a MoteValue.
local color = require("runtime.math.color")
local errors = require("runtime.base.errors")
local vector = require("runtime.math.vector")

local values = {}

--- MoteValueType.
local NUMBER, BOOLEAN, STRING, VECTOR, COLOR, ROTATION, TABLE = 1, 2, 3, 4, 5, 6, 7
local PLAIN = { number = NUMBER, boolean = BOOLEAN, string = STRING }

--- DEEPEST in bindings/c/marshal/values.c.
local DEEPEST = 16
local MOST_REPEATED = 256

local Rotation = getmetatable(require("runtime.math.rotation")({ 0, 1, 0 }, 0))

--- By type, each from its numbers.
values.CONSTRUCTORS = {
  [VECTOR] = vector.vec3,
  [COLOR] = color.new,
  [ROTATION] = function(x, y, z, w)
    return setmetatable({ x = x, y = y, z = z, w = w }, Rotation)
  end,
}

--- One walk through a table.
---@class mote.c.Walk
---@field seen table<table, "open"|"done">
---@field spare integer entries, for the tables that it meets again

local flatten_table

--- `{ type, name, content... }`, which is what bindings/c/marshal/values.c reads. Nil for what C has no form of.
---@param name string?
---@param value any
---@param walk? mote.c.Walk of the table that holds it
---@param depth? integer of that table
---@return table?
function values.flatten(name, value, walk, depth)
  if type(value) ~= "table" then return PLAIN[type(value)] and { PLAIN[type(value)], name, value } end
  local class = errors.class_of(value)
  if class == "mote.vec2" or class == "mote.vec3" then return { VECTOR, name, value.x, value.y, rawget(value, "z") } end
  if class == "mote.color" then return { COLOR, name, value.r, value.g, value.b, value.a } end
  if class == "mote.rotation" then return { ROTATION, name, value.x, value.y, value.z, value.w } end
  local entries = walk
    and (not class or class == "mote.vec4")
    and depth < DEEPEST
    and flatten_table(value, walk, depth + 1)
  return entries and { TABLE, name, entries } or nil
end

--- C needs a tree. So a table within itself is left out, and one that is shared is copied only while that is cheap.
---@param entries table
---@param walk mote.c.Walk
---@return table[]?
function flatten_table(entries, walk, depth)
  local flat, names, seen = {}, {}, walk.seen[entries]
  if seen == "open" then return nil end
  for key in next, entries do
    walk.spare = walk.spare - (seen and 1 or 0)
    if seen and walk.spare < 0 then return nil end
    if type(key) == "string" then names[#names + 1] = key end
  end
  table.sort(names)
  walk.seen[entries] = "open"
  for _, value in ipairs(entries) do
    flat[#flat + 1] = values.flatten(nil, value, walk, depth)
  end
  for _, name in ipairs(names) do
    flat[#flat + 1] = values.flatten(name, entries[name], walk, depth)
  end
  walk.seen[entries] = "done"
  return flat
end

--- A table's list, and then its named entries in order of name.
---@param entries table
---@return table[]?
function values.flatten_all(entries)
  return flatten_table(entries, { seen = {}, spare = MOST_REPEATED }, 1)
end

return values
