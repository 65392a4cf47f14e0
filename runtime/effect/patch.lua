--- What a mod's patch, or the function of a variant, is given: a copy of the table that an effect's script wrote. This
--- runs in a mod's state too.
local errors = require("runtime.base.errors")

local patch = {}

local Definition = {}
Definition.__index = Definition

local function find(list, what, which)
  local names = {}
  for index, each in ipairs(list) do
    if which == index or which == each.name then return each end
    if each.name then names[each.name] = true end
  end
  return errors.raise("this effect has no %s %s%s", what, errors.show(which), errors.suggest(which, names))
end

---@param which string|integer
---@return table
function Definition:emitter(which)
  return find(rawget(self, "emitters"), "emitter", which)
end

---@param which string|integer
---@return table
function Definition:effect(which)
  return find(rawget(self, "effects"), "nested effect", which)
end

---@param change fun(definition: table)
---@param written table is changed in place
---@return table written
---@return table<integer, integer> origins the index that each emitter had before, if it was there
function patch.apply(change, written)
  local indices, origins = {}, {}
  for index, emitter in ipairs(written.emitters) do
    indices[emitter] = index
  end
  change(setmetatable(written, Definition))
  local emitters = rawget(written, "emitters")
  for index, emitter in next, type(emitters) == "table" and emitters or {} do
    origins[index] = indices[emitter]
  end
  return setmetatable(written, nil), origins
end

return patch
