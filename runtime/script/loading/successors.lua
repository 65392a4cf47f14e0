--- A script that runs again makes its fields, and the effects that are written inside it, anew. This finds which of
--- the new ones stands for each of the old.
local Loader = require("runtime.script.loading.loader")
local field_edits = require("runtime.script.field_edits")

local successors = {}

--- How many emitters of the same name two effects have.
---@param a mote.Effect
---@param b mote.Effect
---@return integer
function successors.likeness(a, b)
  local names, shared = {}, 0
  for _, emitter in ipairs(a.emitters) do
    names[emitter.key] = true
  end
  for _, emitter in ipairs(b.emitters) do
    shared = shared + (names[emitter.key] and 1 or 0)
  end
  return shared
end

---@param a mote.Grid
---@param b mote.Grid
local function field_likeness(a, b)
  return field_edits.fit(a, b) and a._content == b._content and 1 or 0
end

--- Each old one takes the most alike of the new, and among equals the first.
---@param into [any, any][]
local function pair_lists(olds, news, likeness, into)
  local left = table.move(news, 1, #news, 1, {})
  for _, old in ipairs(olds) do
    local best, most = nil, 0
    for index, new in ipairs(left) do
      local score = likeness(old, new)
      if score > most then
        best, most = index, score
      end
    end
    if best then into[#into + 1] = { old, table.remove(left, best) } end
  end
end

--- Each is a list of pairs: an old one, and the new.
---@param before? mote.Script
---@param after? mote.Script
---@return [mote.Effect, mote.Effect][] effects
---@return [mote.Grid, mote.Grid][] fields
function successors.of(before, after)
  local effects, fields, by_file = {}, {}, {}
  for _, script in ipairs(after and Loader.with_modules(after) or {}) do
    by_file[script.file] = script
  end
  for _, old in ipairs(before and Loader.with_modules(before) or {}) do
    local new = by_file[old.file]
    if new and new ~= old then
      pair_lists(old.effects, new.effects, successors.likeness, effects)
      pair_lists(old.fields, new.fields, field_likeness, fields)
    end
  end
  return effects, fields
end

return successors
