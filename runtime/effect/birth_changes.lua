--- Finds the reloads after which an emitter must start again. A shield or a beam is one burst that never dies, so a
--- change to its births would otherwise never show.
local schema = require("runtime.effect.schema.emitter")
local values = require("runtime.effect.schema.values")

local birth_changes = {}

local BIRTH_FIELDS = { "bursts", "delay", "duration", "loop", "capacity" }
for _, group in ipairs(schema.GROUPS) do
  for _, entry in ipairs((group.title == "Where" or group.title == "Birth") and group.fields or {}) do
    BIRTH_FIELDS[#BIRTH_FIELDS + 1] = entry[1]
  end
end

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

---@param emitter mote.EmitterDefinition
local function never_dies(emitter)
  for _, extreme in ipairs(values.extremes(emitter.lifetime)) do
    if extreme.numbers and extreme.numbers[1] == math.huge then return true end
  end
  return false
end

---@param old mote.EmitterVersion
---@param new mote.EmitterVersion
---@return boolean
function birth_changes.need_restart(old, new)
  if not (old.emitter.bursts[1] and (never_dies(old.emitter) or never_dies(new.emitter))) then return false end
  for _, name in ipairs(BIRTH_FIELDS) do
    if not is_same(old.emitter[name], new.emitter[name], old, new) then return true end
  end
  return old.emitter.init ~= new.emitter.init and text_of(old.init) ~= text_of(new.init)
end

return birth_changes
