--- The part of an emitter's plan that says when it gives birth. runtime/scene/definition.h has each field's meaning.
local emit_data = require("runtime.effect.emit_data")
local keys = require("runtime.math.keys")
local values = require("runtime.effect.schema.values")

local emission_plan = {}

--- A number that the CPU reads: `base + scale * param`.
---@param value mote.Value|{ numbers: number[] } a constant or a param
---@param params table<string, mote.ParamDefinition>
---@return table
function emission_plan.affine(value, params)
  if value.numbers then return { base = value.numbers[1], scale = 0 } end
  local from, to = value.from and value.from.numbers[1] or 0, value.to and value.to.numbers[1] or 1
  local param = params[value.name]
  return { base = from, scale = to - from, param = param.index, initial = from + (to - from) * param.numbers[1] }
end

local affine = emission_plan.affine

--- The same for one that may be a range. Its other end is added to `ends`, and its `initial` is the greater end's.
local function ranged(value, params, ends)
  if value.kind ~= "range" then return affine(value, params) end
  local from, to = affine(value.from, params), affine(value.to, params)
  ends[#ends + 1] = to
  from.range, from.initial = #ends, math.max(from.initial or from.base, to.initial or to.base)
  return from
end

local function plan_burst(burst, params, ends)
  return {
    time = ranged(burst.time, params, ends),
    count = ranged(burst.count, params, ends),
    every = burst.every and affine(burst.every, params) or { base = 0, scale = 0 },
    times = burst.times and affine(burst.times, params) or { base = burst.every and math.huge or 1, scale = 0 },
  }
end

--- A wave is four values. A key is its time, its value, and the two numbers of its ease.
---@param curve? mote.Curve
local function plan_rate_curve(curve, params, ends)
  local planned = {}
  if not curve then return planned end
  for _, name in ipairs(not curve.keys and { "offset", "amplitude", "frequency", "phase" } or {}) do
    table.insert(planned, ranged(curve[name], params, ends))
  end
  for _, key in ipairs(curve.keys or {}) do
    local ease = keys.EASES[key.ease or "linear"]
    for _, value in ipairs { key.time, key.value, { numbers = { ease.bias } }, { numbers = { ease.slope } } } do
      table.insert(planned, ranged(value, params, ends))
    end
  end
  return planned
end

---@param emitter mote.EmitterDefinition
---@param params table<string, mote.ParamDefinition>
---@return table
function emission_plan.of(emitter, params)
  local ends, curve = {}, emitter.rate_over_time
  local planned = {
    loop = emitter.loop,
    rate = ranged(emitter.rate, params, ends),
    delay = ranged(emitter.delay, params, ends),
    rate_curve = plan_rate_curve(curve, params, ends),
    rate_is_wave = curve and not curve.keys,
    range_ends = ends,
    attribute_keys = emit_data.attribute_keys(emitter),
    follow_depth = emitter.links.follow_depth,
    is_followed = emitter.links.is_followed,
    bursts = {},
    lifetimes = {},
  }
  for _, name in ipairs { "rate_per_meter", "duration", "prewarm", "capacity" } do
    planned[name] = affine(emitter[name], params)
  end
  for index, burst in ipairs(emitter.bursts) do
    planned.bursts[index] = plan_burst(burst, params, ends)
  end
  for index, extreme in ipairs(values.extremes(emitter.lifetime)) do
    planned.lifetimes[index] = affine(extreme, params)
  end
  return planned
end

return emission_plan
