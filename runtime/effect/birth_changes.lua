--- Finds the reloads after which an emitter must start again. A shield or a beam is one burst that never dies, so a
--- change to its births would otherwise never show.
local actions = require("runtime.effect.schema.actions")
local schema = require("runtime.effect.schema.emitter")
local values = require("runtime.effect.schema.values")

local birth_changes = {}

local BIRTH_FIELDS = { "bursts", "delay", "duration", "loop", "capacity" }
for _, group in ipairs(schema.GROUPS) do
  for _, entry in ipairs((group.title == "Where" or group.title == "Birth") and group.fields or {}) do
    BIRTH_FIELDS[#BIRTH_FIELDS + 1] = entry[1]
  end
end

local ACTION_FIELDS = { "while_alive", table.unpack(actions.MOMENTS) }

--- These say where something was written, which an edit to an earlier line changes.
local PLACES = { written_at = true, place = true }

--- One version of an emitter.
---@class mote.EmitterVersion
---@field emitter mote.EmitterDefinition
---@field params table<string, mote.ParamDefinition>
---@field init? { code: string, values: string } the GLSL of its `init`, and the numbers that this reads

---@param old mote.EmitterVersion
---@param new mote.EmitterVersion
local function is_same(a, b, old, new)
  if a == b and type(a) ~= "table" then return true end
  if type(a) ~= "table" or type(b) ~= "table" then return false end
  if a.grid or b.grid then return a.grid == b.grid end
  if a._bytes or b._bytes then return a._bytes == b._bytes end
  for key, value in pairs(a) do
    if not PLACES[key] and not is_same(value, b[key], old, new) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return a.kind ~= "param" or is_same(old.params[a.name].numbers, new.params[a.name].numbers, old, new)
end

--- Leaves out the line numbers that the GLSL carries for the driver's messages.
local function text_of(init)
  return init and init.code:gsub("#line[^\n]*", "") .. (init.values or "")
end

--- Whether a function sets `p.lifetime`, and has `math.huge` among its numbers.
---@param tree? mote.Code
local function makes_endless(tree)
  if not (tree and tree.writes.lifetime) then return false end
  for at = 1, #tree.words, 4 do
    if string.unpack("f", tree.words, at) == math.huge then return true end
  end
  return false
end

---@param emitter mote.EmitterDefinition
local function never_dies(emitter)
  for _, extreme in ipairs(values.extremes(emitter.lifetime)) do
    if extreme.numbers and extreme.numbers[1] == math.huge then return true end
  end
  return makes_endless(emitter.init) or makes_endless(emitter.update)
end

---@param old mote.EmitterVersion
---@param new mote.EmitterVersion
local function is_same_init(old, new)
  if old.emitter.init ~= new.emitter.init and text_of(old.init) ~= text_of(new.init) then return false end
  local old_inputs = old.emitter.init and old.emitter.init.inputs or {}
  for index, variable in ipairs(new.emitter.init and new.emitter.init.inputs or {}) do
    local input, old_input = variable.input, old_inputs[index] and old_inputs[index].input
    if input.root == "params" then
      local old_param = old_input and old.params[old_input.name]
      if not (old_param and is_same(old_param.numbers, new.params[input.name].numbers, old, new)) then return false end
    end
  end
  return true
end

--- The actions that give children to any of a set of emitters.
---@param emitter mote.EmitterDefinition
---@param keys table<string, true>
local function actions_for(emitter, keys)
  local found = {}
  for _, field in ipairs(ACTION_FIELDS) do
    found[field] = {}
    for _, action in ipairs(emitter[field]) do
      if action.emit and keys["named " .. action.emit] then table.insert(found[field], action) end
    end
  end
  return found
end

---@param old mote.EmitterVersion
---@param new mote.EmitterVersion
---@param lasting table<string, true>
local function has_same_births(old, new, lasting)
  for _, name in ipairs(BIRTH_FIELDS) do
    if not is_same(old.emitter[name], new.emitter[name], old, new) then return false end
  end
  return is_same(actions_for(old.emitter, lasting), actions_for(new.emitter, lasting), old, new)
    and is_same_init(old, new)
end

--- Adds to a set all that its keys lead to.
---@param set table<string, true>
---@param next_keys table<string, string[]?>
local function spread(set, next_keys)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = key
  end
  for _, key in ipairs(keys) do
    for _, other in ipairs(next_keys[key] or {}) do
      if not set[other] then keys[#keys + 1] = other end
      set[other] = true
    end
  end
  return set
end

local function add_link(links, from, to)
  links[from] = links[from] or {}
  table.insert(links[from], to)
end

--- Gives the emitters whose particles never die, or have descendants that never do, in either version. It also gives
--- each one's parents and children among those.
---@param ... table<string, mote.EmitterVersion>
---@return table<string, true> lasting
---@return table<string, string[]?> relatives
local function find_lasting(...)
  local lasting, parents, relatives = {}, {}, {}
  for _, versions in ipairs { ... } do
    for key, version in pairs(versions) do
      if never_dies(version.emitter) then lasting[key] = true end
      for _, name in ipairs(version.emitter.links.children) do
        add_link(parents, "named " .. name, key)
      end
    end
  end
  for child in pairs(spread(lasting, parents)) do
    for _, parent in ipairs(parents[child] or {}) do
      add_link(relatives, child, parent)
      add_link(relatives, parent, child)
    end
  end
  return lasting, relatives
end

--- Gives the groups of emitters that must start again. Parents go with their lasting children, since those would
--- otherwise pile up or never come back.
---@param old table<string, mote.EmitterVersion> by key
---@param new table<string, mote.EmitterVersion> the same
---@return table<string, integer> groups the number of each such emitter's group, from 1
function birth_changes.restart_groups(old, new)
  local lasting, relatives = find_lasting(old, new)
  local groups, count = {}, 0
  for key in pairs(lasting) do
    local is_edited = old[key]
      and new[key]
      and (old[key].emitter ~= new[key].emitter or old[key].params ~= new[key].params)
    if is_edited and not groups[key] and not has_same_births(old[key], new[key], lasting) then
      local members, has_bursts = spread({ [key] = true }, relatives), false
      for member in pairs(members) do
        has_bursts = has_bursts or old[member] ~= nil and old[member].emitter.bursts[1] ~= nil
      end
      count = count + 1
      for member in pairs(has_bursts and members or {}) do
        groups[member] = count
      end
    end
  end
  return groups
end

return birth_changes
