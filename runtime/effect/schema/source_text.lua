--- Writes a range, a choice, a param, a curve, a gradient or a wave as the Lua that would make it.
local collections = require("runtime.base.collections")
local errors = require("runtime.base.errors")
local vector = require("runtime.math.vector")

--- Past these, as in a table that holds itself, it writes `...`.
local MAX_DEPTH, MAX_PARTS = 16, 8192

--- No field has a longer name, so such a key is left out.
local LONGEST_NAME = 64

---@type fun(value: any, walk: { parts: integer }, depth: integer): string
local text_of

local function arguments_of(list, walk, depth)
  local texts = {}
  for index, value in ipairs(list) do
    texts[index] = text_of(value, walk, depth + 1)
    if walk.parts > MAX_PARTS then break end
  end
  return table.concat(texts, ", ")
end

local function table_of(fields, walk, depth)
  local texts, named = { fields[1] ~= nil and arguments_of(fields, walk, depth) or nil }, {}
  for key in next, fields do
    walk.parts = walk.parts + 1
    if walk.parts > MAX_PARTS then return "{ ... }" end
    named[key] = type(key) == "string" and #key <= LONGEST_NAME or nil
  end
  for _, name in ipairs(collections.sorted_keys(named)) do
    if walk.parts > MAX_PARTS then break end
    texts[#texts + 1] = ("%s = %s"):format(name, text_of(fields[name], walk, depth + 1))
  end
  return texts[1] and "{ " .. table.concat(texts, ", ") .. " }" or "{}"
end

local function call_of(value, class, walk, depth)
  local list = class == "mote.range" and { value.from, value.to }
    or class == "mote.color" and { value.r, value.g, value.b, value.a }
    or vector.size_of(value) and vector.components(value)
  if class == "mote.param" then
    local options = { from = value.from, to = value.to, at = value.at }
    list = { value.name, next(options) and options or nil }
  end
  if list then return ("%s(%s)"):format(class, arguments_of(list, walk, depth)) end
  local written = rawget(value, class == "mote.choice" and "options" or "written")
  return written and class .. " " .. table_of(written, walk, depth) or errors.show(value)
end

function text_of(value, walk, depth)
  walk.parts = walk.parts + 1
  if depth > MAX_DEPTH or walk.parts > MAX_PARTS then return "..." end
  if type(value) == "number" then return (("%.14g"):format(value):gsub("inf", "math.huge")) end
  if type(value) ~= "table" then return errors.show(value) end
  local class = errors.class_of(value)
  return class and call_of(value, class, walk, depth) or table_of(value, walk, depth)
end

---@param value table
---@return string
return function(value)
  return text_of(value, { parts = 0 }, 1)
end
