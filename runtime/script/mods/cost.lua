--- Judges whether a mod's change to an effect or an instance is one that it must pay for.
local curves = require("runtime.effect.schema.curves")
local errors = require("runtime.base.errors")
local schema = require("runtime.effect.schema.emitter")
local values = require("runtime.effect.schema.values")

local cost = {}

--- The fields that decide how many particles there are, and how much memory they take.
local COSTLY = { "lifetime", "texture", "normal_map" }
for _, group in ipairs(schema.GROUPS) do
  local is_costly = ("When Form Material Code Children"):find(group.title, 1, true)
  for _, entry in ipairs(is_costly and group.fields or {}) do
    COSTLY[#COSTLY + 1] = entry[1]
  end
end

local function is_same(a, b, depth)
  if type(a) ~= "table" or type(b) ~= "table" or rawequal(a, b) or depth == 0 then return rawequal(a, b) or a == b end
  for _, keys in ipairs { a, b } do
    for key in pairs(keys) do
      if not is_same(a[key], b[key], depth - 1) then return false end
    end
  end
  return true
end

--- Whether two effects, as they were written, may differ in what they cost.
---@param before table
---@param after table
---@return boolean
function cost.differs(before, after)
  if #before.emitters ~= #(after.emitters or {}) or not is_same(before.params, after.params, 3) then return true end
  for index, emitter in ipairs(before.emitters) do
    for _, name in ipairs(COSTLY) do
      if not is_same(emitter[name], after.emitters[index][name], 4) then return true end
    end
  end
  return false
end

--- Roughly how many particles an instance has. A param counts as 1.
---@param effect mote.Effect
---@return number
function cost.particles(effect)
  local function amount(value)
    return values.largest(value) < math.huge and values.largest(value) or 1
  end
  local total = 0
  for _, emitter in ipairs(effect.emitters) do
    local peak = emitter.rate_over_time and curves.largest(emitter.rate_over_time) or 1
    local rate = amount(emitter.rate) * (peak < math.huge and peak or 1) + amount(emitter.rate_per_meter)
    total = total + rate * amount(emitter.lifetime)
    for _, burst in ipairs(emitter.bursts) do
      total = total + amount(burst.count)
    end
  end
  return total
end

--- By effect, the names of the params in its costly fields, or true if it has code, which may read any.
---@type table<mote.Effect, table<string, true>|true>
local costly_params = setmetatable({}, { __mode = "k" })

---@param effect mote.Effect
---@return table<string, true>|true
local function find_costly_params(effect)
  local names, waiting, seen = {}, {}, {}
  for _, emitter in ipairs(effect.written) do
    if emitter.init or emitter.update then return true end
    for _, name in ipairs(COSTLY) do
      waiting[#waiting + 1] = emitter[name] or nil
    end
  end
  for _, entry in ipairs(effect.effects) do
    for _, given in pairs(entry.params) do
      if given.follows and given.kind == "number" then names[given.follows] = true end
    end
  end
  for _, value in ipairs(waiting) do
    if type(value) == "table" and not seen[value] then
      seen[value] = true
      if errors.class_of(value) == "mote.param" then names[value.name] = true end
      for _, part in next, value do
        waiting[#waiting + 1] = part or nil
      end
    end
  end
  return names
end

--- Whether a param may change how many particles an effect has.
---@param effect mote.Effect
---@param name string
---@return boolean
function cost.depends_on(effect, name)
  costly_params[effect] = costly_params[effect] or find_costly_params(effect)
  return costly_params[effect] == true or costly_params[effect][name] == true
end

return cost
