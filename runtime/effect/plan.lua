--- Turns a definition into what the C runtime reads: GLSL, packed numbers, and the fields that the CPU needs.
local appearance = require("runtime.effect.glsl.appearance")
local curves = require("runtime.effect.curves")
local layout = require("runtime.effect.layout")
local schema = require("runtime.effect.schema")
local simulation = require("runtime.effect.glsl.simulation")
local storage = require("runtime.effect.glsl.storage")
local values = require("runtime.effect.values")
local writer = require("runtime.effect.glsl.writer")

local plan = {}

--- MOTE_NONE in runtime/scene/definition.h, which also says what each field of a plan means.
local NONE = -1

---@class mote.Plan
---@field definition mote.Effect
---@field emitters table[]
---@field params table[]
---@field bindings string[] the names that nodes can be bound to
---@field binding_count integer
---@field indices table<string, integer> of the emitters, by key, from 0

--- A number that the CPU reads: `base + scale * param`.
local function affine(value, params)
  if value.numbers then return { base = value.numbers[1], scale = 0 } end
  local from, to = value.from and value.from.numbers[1] or 0, value.to and value.to.numbers[1] or 1
  local param = params[value.name]
  return { base = from, scale = to - from, param = param.index, initial = from + (to - from) * param.numbers[1] }
end

local function plan_burst(burst, params)
  return {
    time = affine(burst.time, params),
    count = affine(burst.count, params),
    every = burst.every and affine(burst.every, params) or { base = 0, scale = 0 },
    times = burst.times and affine(burst.times, params) or { base = burst.every and math.huge or 1, scale = 0 },
  }
end

local function write_parts(emitter, params, stored, previous)
  local row = { params = {}, frames = {}, born = stored.born }
  if stored.space ~= "world" then row.frames[1] = false end
  local parts = {}
  local function write(name, generate, ...)
    local out = writer.new(name, row)
    generate(out, ...)
    parts[name] = out:finish()
  end
  write("motion", simulation.motion, emitter)
  write("birth", simulation.birth, emitter, stored)
  write("sprite", appearance.sprite, emitter)
  write("look", appearance.look, emitter, stored)
  write("storage", storage.storage, stored, params)
  write("migration", storage.migration, stored, params, previous)
  write("row", storage.row, emitter, stored)
  return parts, row
end

local function kept_ranges(emitter, stored)
  local ends = {}
  for index, name in ipairs(layout.KEPT) do
    local value = stored.kept[name] ~= "column" and emitter[name] or { numbers = { 0 } }
    ends[2 * index - 1], ends[2 * index] = (value.from or value).numbers[1], (value.to or value).numbers[1]
  end
  return ends
end

local function widest_sprite(emitter)
  if emitter.size_unit ~= "pixels" or values.largest(emitter.min_pixels) > 0 then return math.huge end
  local factor = emitter.size_over_life and curves.largest(emitter.size_over_life) or 1
  local widest = values.largest(emitter.size) * math.max(1, values.largest(emitter.aspect)) * factor
  return widest == widest and widest or 0
end

--- Whether a force can change over a particle's life, or a birth depend on the deaths before it.
local function needs_short_steps(emitter)
  return emitter.mass_over_life ~= nil
    or values.largest(emitter.capacity) < math.huge
    or emitter.capacity.kind == "param"
end

local function plan_emitter(made, emitter, previous)
  local params = made.definition.params
  local stored = layout.of(emitter, params, previous)
  local parts, row = write_parts(emitter, params, stored, previous)
  local planned = {
    layout = stored,
    parts = parts,
    name_hash = writer.hash(emitter.key),
    active = emitter.active,
    loop = emitter.loop,
    layer = emitter.layer,
    is_local = emitter.space == "local",
    flat = emitter.plane ~= nil,
    needs_short_steps = needs_short_steps(emitter),
    blend = writer.index_in(schema.BLENDS, emitter.blend),
    columns = #stored.columns,
    lifetime_column = stored.kept.lifetime == "column" and writer.index_in(stored.columns, "lifetime") or NONE,
    kept = kept_ranges(emitter, stored),
    widest = widest_sprite(emitter),
    bursts = {},
    lifetimes = {},
    frames = {},
    params = {},
  }
  for _, name in ipairs { "rate", "rate_per_meter", "delay", "duration", "prewarm", "capacity" } do
    planned[name] = affine(emitter[name], params)
  end
  for index, burst in ipairs(emitter.bursts) do
    planned.bursts[index] = plan_burst(burst, params)
  end
  for index, extreme in ipairs(values.extremes(emitter.lifetime)) do
    planned.lifetimes[index] = affine(extreme, params)
  end
  for index, node in ipairs(row.frames) do
    planned.frames[index] = node and writer.index_in(made.bindings, node) or NONE
  end
  for index, name in ipairs(row.params) do
    planned.params[index] = params[name].index
  end
  return planned
end

---@param definition mote.Effect
---@param previous? mote.Plan the one that it replaces
---@return mote.Plan
function plan.of(definition, previous)
  local made = { definition = definition, emitters = {}, params = {}, bindings = {}, indices = {} }
  for name, param in pairs(definition.params) do
    local old = previous and previous.definition.params[name]
    local was = old and (old.kind == "number") == (param.kind == "number") and old.index
    made.params[param.index + 1] = { was = was or NONE, initial = param.numbers }
  end
  for index, emitter in ipairs(definition.emitters) do
    local was = previous and previous.indices[emitter.key]
    made.emitters[index] = plan_emitter(made, emitter, previous and was and previous.emitters[was + 1].layout)
    made.emitters[index].was = was or NONE
    made.indices[emitter.key] = index - 1
  end
  made.binding_count = #made.bindings
  return made
end

--- The most that one instance asks to have alive with its params at their defaults, and the field that asks for it.
--- An endless life counts as a second: only time shows whether such an emitter outgrows the GPU.
---@param planned table one of a plan's emitters
---@return number
---@return string
function plan.demand(planned)
  local function initial(value)
    return value.initial or value.base
  end
  if initial(planned.capacity) < math.huge then return initial(planned.capacity), "capacity" end
  local life = 0
  for _, lifetime in ipairs(planned.lifetimes) do
    life = math.max(life, initial(lifetime) < math.huge and initial(lifetime) or 1)
  end
  local span = planned.loop and life or math.min(life, initial(planned.duration))
  local steady, burst = 1.0 * initial(planned.rate) * span, 0
  for _, each in ipairs(planned.bursts) do
    burst = math.max(burst, initial(each.count))
  end
  return steady + burst, steady >= burst and "rate" or "bursts"
end

return plan
