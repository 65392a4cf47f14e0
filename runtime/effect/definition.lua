--- `mote.effect`: checks what a script wrote, and gives it back as plain data.
local TableCursor = require("runtime.effect.schema.table_cursor")
local blend_fields = require("runtime.effect.schema.blend")
local closed_form = require("runtime.effect.closed_form")
local code = require("runtime.effect.code")
local collections = require("runtime.base.collections")
local emitter_links = require("runtime.effect.emitter_links")
local errors = require("runtime.base.errors")
local foreign_names = require("runtime.effect.schema.foreign_names")
local light_fields = require("runtime.effect.schema.light")
local locate = require("runtime.syntax.locate")
local look_fields = require("runtime.effect.schema.look")
local material_fields = require("runtime.effect.schema.material")
local nested = require("runtime.effect.schema.nested")
local param_values = require("runtime.effect.schema.params")
local renderer_fields = require("runtime.effect.schema.renderers")
local moving_meshes = require("runtime.effect.moving_meshes")
local schema = require("runtime.effect.schema.emitter")
local slices = require("runtime.base.slices")
local textures = require("runtime.effect.textures")
local types = require("runtime.effect.schema.types")
local values = require("runtime.effect.schema.values")

local definition = {}

local MAX_EMITTERS, MAX_PARAMS = 256, 256

---@class mote.ParamDefinition
---@field kind "number"|"vector"|"color"
---@field numbers number[] its default, as four
---@field index integer from 0, in order of name
---@field is_vec2 boolean so per-particle Lua sees it as one

--- The checked fields of schema.lua, and these.
---@class mote.EmitterDefinition
---@field [string] any
---@field key string what a reload matches it by
---@field label string how errors name it
---@field links mote.ChildState
---@field given table<string, boolean> the fields that the script wrote
---@field texture_uses mote.TextureUse[]

---@class mote.Effect
---@field emitters mote.EmitterDefinition[]
---@field effects mote.Entry[]
---@field params table<string, mote.ParamDefinition>
---@field max_distance? mote.Value
---@field blend_space "linear"|"srgb"
---@field when_unseen "play"|"sleep"
---@field priority number
---@field max_instances? integer
---@field hooks table<string, function>
---@field place? mote.Place of the call that made it
---@field package readers mote.TableCursor[]
---@field source table all that the script gave
---@field written table[] the emitters as the script gave them
local Effect = { __name = "mote.effect" }

definition.EFFECT = types.record {
  {
    "emitters",
    types.list { item = types.table {}, most = MAX_EMITTERS, default = {}, help = "Drawn in this order." },
  },
  {
    "effects",
    types.list {
      item = types.table {},
      most = nested.MAX_ENTRIES,
      default = {},
      help = "Other effects that play as a part of it. See [Nested effects](#nested-effects).",
    },
  },
  {
    "params",
    types.table { default = {}, help = "Live values by name, one set for each instance: numbers, vectors and colours." },
  },
  {
    "max_distance",
    values.per_instance(types.number {
      above = 0,
      help = "From the camera. An instance fades over the last fifth, and [past it](looks.md#distance) costs little.",
    }),
  },
  {
    "when_unseen",
    types.option {
      options = { "play", "sleep" },
      default = "play",
      help = "Whether an instance's particles go on or pause while [no camera sees it](looks.md#out-of-view).",
    },
  },
  {
    "priority",
    types.number {
      default = 0,
      help = "Under the world's `max_particles`, its births [take the room](budgets.md#priority) of lower priorities.",
    },
  },
  {
    "max_instances",
    types.integer { min = 1, help = "The most that play at once. One more [stops the oldest](budgets.md#instances)." },
  },
  {
    "blend_space",
    types.option {
      options = { "linear", "srgb" },
      default = "linear",
      help = "How the `mote` program [blends](looks.md#blending) it. In a game, the surface decides.",
    },
  },
  { "on_start", types.hook { help = "`(fx)`, when it is spawned, restarted or reloaded." } },
  { "on_update", types.hook { help = "`(fx, dt)`, before each update's simulation." } },
  { "on_reload", types.hook { help = '`(fx, why)`, in place of `on_start` after a `"reload"` or a `"restore"`.' } },
  {
    "on_event",
    types.hook { help = "`(fx, name, e)`, for each event that its particles or its nested effects send." },
  },
  { "on_finish", types.hook { help = "`(fx)`, each time that `finished()` becomes true." } },
}

function definition.EFFECT.advise(name)
  return foreign_names.in_effect(name, schema.EMITTER.fields)
end

function schema.EMITTER.advise(name)
  return foreign_names.in_emitter(name, schema.EMITTER.fields)
end

local function check_params(written, reader)
  local params = {}
  for index, name in ipairs(types.entry_names(written, reader, "params", "heat = 1", MAX_PARAMS)) do
    local kind, numbers = param_values.read(written[name], reader:at(written, name))
    params[name] =
      { kind = kind, numbers = numbers, index = index - 1, is_vec2 = errors.class_of(written[name]) == "mote.vec2" }
  end
  return params
end

local function constant_of(value)
  return value and value.numbers and value.numbers[1]
end

---@return string? name
---@return string? diagnostic
local function first_conflict(emitter)
  local cells = emitter.atlas and emitter.atlas.columns * emitter.atlas.rows or 1
  local flipbook = emitter.flipbook or {}
  local first, count = constant_of(flipbook.first) or 0, constant_of(flipbook.count) or 1
  if emitter.atlas and not emitter.texture then return "atlas", "an atlas needs a texture" end
  if cells > schema.MAX_CELLS then return "atlas", ("an atlas has at most %d cells"):format(schema.MAX_CELLS) end
  if emitter.flipbook and not emitter.atlas then return "flipbook", "a flipbook needs an atlas" end
  if flipbook.fps and flipbook.cycles then return "flipbook", "a flipbook takes fps or cycles, not both" end
  if first + count > cells then return "flipbook", ("the flipbook runs past the atlas's %d cells"):format(cells) end
  if emitter.atlas and (constant_of(emitter.frame) or 0) >= cells then
    return "frame", ("frame must be under %d: the atlas's cells count from 0"):format(cells)
  end
  if emitter.loop and (constant_of(emitter.duration) or 1) < 1e-3 then
    return "duration", "a loop must last 0.001 s or more"
  end
  for _, burst in ipairs(emitter.bursts) do
    if not burst.every and (constant_of(burst.times) or 1) > 1 then
      return "bursts", "a burst that repeats needs `every`"
    end
  end
end

---@return string? name
---@return string? diagnostic
local function needs_state(emitter)
  if not emitter.stateless then return nil end
  local moving, advice = closed_form.obstacle(emitter)
  local trigger = emitter_links.first_trigger(emitter)
  local reasons = {
    { "update", emitter.update, "work out the particle from p.age in `look`" },
    { moving, moving, advice },
    { trigger, trigger, "leave that out" },
    { "shape", moving_meshes.is_used_by(emitter), "give it a mesh that is neither skinned nor bound" },
    { "rate_per_meter", values.largest(emitter.rate_per_meter) > 0, "use `rate`" },
    { "inherit_velocity", values.largest(emitter.inherit_velocity) > 0, "use `velocity`" },
    { "capacity", constant_of(emitter.capacity) ~= math.huge, "leave that out" },
  }
  for _, reason in ipairs(reasons) do
    if reason[2] then
      return reason[1], ("a stateless emitter cannot have `%s`: %s, or remove `stateless`"):format(reason[1], reason[3])
    end
  end
end

--- Each may fill in what those after it read.
local CHECKS = {
  material_fields.settle,
  look_fields.settle,
  renderer_fields.settle,
  light_fields.settle,
  blend_fields.settle,
  first_conflict,
  needs_state,
}

local function check_emitter(written, reader)
  local emitter = schema.EMITTER:check(written, reader)
  emitter.label, emitter.given = reader.label, {}
  for key in pairs(written) do
    emitter.given[key] = true
  end
  for _, find in ipairs(CHECKS) do
    local name, diagnostic = find(emitter)
    if name then reader:at(written, name):fail("%s", diagnostic) end
  end
  slices.pause()
  code.compile(emitter, written, reader)
  slices.pause()
  emitter.texture_uses = textures.find(emitter, written, reader)
  return emitter
end

---@param written table
---@param locator mote.Locator
---@return mote.Effect
local function check_effect(written, locator)
  local root = TableCursor.new("mote.effect", locator)
  local hooks = definition.EFFECT:check(written, root)
  local effect = {
    emitters = {},
    params = check_params(hooks.params, root:at(written, "params")),
    readers = {},
    source = written,
    written = hooks.emitters,
    place = locator.callers[1],
  }
  if hooks.max_distance then
    local reader = root:at(written, "max_distance")
    reader.params = effect.params
    effect.max_distance = definition.EFFECT.fields.max_distance:check(written.max_distance, reader)
    if effect.max_distance.at_birth then reader:fail('max_distance is live, so its param cannot be `at = "birth"`') end
  end
  effect.effects, hooks.effects = nested.check(hooks.effects, root:at(written, "effects"), effect.params), nil
  effect.blend_space, hooks.blend_space = hooks.blend_space, nil
  effect.when_unseen, hooks.when_unseen = hooks.when_unseen, nil
  effect.priority, effect.max_instances, hooks.priority, hooks.max_instances =
    hooks.priority, hooks.max_instances, nil, nil
  effect.hooks, hooks.emitters, hooks.params, hooks.max_distance = hooks, nil, nil, nil

  local taken, unnamed = {}, 0
  for index, emitter in ipairs(effect.written) do
    local name = type(emitter.name) == "string" and emitter.name
    local reader = root:at(written, "emitters"):at(effect.written, index)
    reader.label, reader.name, reader.params = "emitter " .. errors.show(name or index), "", effect.params
    if taken[name] then reader:at(emitter, "name"):fail("another emitter has this name") end
    unnamed = unnamed + (name and 0 or 1)
    effect.emitters[index], effect.readers[index] = check_emitter(emitter, reader), reader
    effect.emitters[index].key = name and "named " .. name or "unnamed " .. unnamed
    taken[name or index] = true
  end
  emitter_links.link(effect.emitters, effect.written, effect.readers)
  locator:forget_sources()
  return setmetatable(effect, Effect)
end

---@param written table
---@return mote.Effect
function definition.effect(written)
  return check_effect(written, locate.locator())
end

--- The same for one that was put together at another line than the caller's.
---@param written table
---@param place? mote.Place
---@return mote.Effect
function definition.effect_at(written, place)
  return check_effect(written, locate.locator { place })
end

---@param value any
---@return boolean
function definition.is_effect(value)
  return getmetatable(value) == Effect
end

--- Where one of an emitter's fields was written.
---@param effect mote.Effect
---@param index integer
---@param name string
---@return mote.Place?
function definition.place_of(effect, index, name)
  return effect.readers[index]:at(effect.written[index], name):place()
end

--- Raises about one of an emitter's fields, at the line where it was written.
---@param effect mote.Effect
---@param index integer
---@param name string
---@param message string
function definition.fail(effect, index, name, message)
  effect.readers[index]:at(effect.written[index], name):fail("%s", message)
end

--- A copy with one of its parts replaced.
---@param effect mote.Effect
---@param name string
---@param part any
---@return mote.Effect
function definition.with(effect, name, part)
  local copy = collections.copy(effect)
  copy[name] = part
  return setmetatable(copy, Effect)
end

--- A copy in which one field of an emitter has a new value, which differs from the old in numbers and colours alone.
--- It raises if that is wrong.
---@param effect mote.Effect
---@param index integer
---@param name string
---@param value any
---@return mote.Effect
function definition.tuned(effect, index, name, value)
  local old = effect.emitters[index]
  local emitter = collections.copy(old)
  local reader = TableCursor.new(old.label)
  reader.params = effect.params
  emitter[name] = schema.EMITTER.fields[name]:check(value, reader)
  if name == "attributes" then code.keep_tails(emitter, old.attributes) end
  for _, find in ipairs(CHECKS) do
    local wrong, diagnostic = find(emitter)
    if wrong then reader:fail("%s", diagnostic) end
  end
  local emitters = table.move(effect.emitters, 1, #effect.emitters, 1, {})
  emitters[index] = emitter
  return definition.with(effect, "emitters", emitters)
end

return definition
