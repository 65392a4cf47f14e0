--- `mote.effect`: checks what a script wrote, and gives it back as plain data.
local Reader = require("runtime.effect.reader")
local field = require("runtime.effect.field")
local locate = require("runtime.effect.locate")
local problem = require("runtime.effect.problem")
local schema = require("runtime.effect.schema")

local definition = {}

local MAX_EMITTERS, MAX_PARAMS = 256, 256

---@class mote.ParamDefinition
---@field kind "number"|"vector"|"color"
---@field numbers number[] its default, as four
---@field index integer from 0, in order of name

--- The checked fields of schema.lua, and these.
---@class mote.EmitterDefinition
---@field [string] any
---@field key string what a reload matches it by
---@field label string how errors name it
---@field given table<string, boolean> the fields that the script wrote
---@field texture_script? string the file that names its texture

---@class mote.Effect
---@field emitters mote.EmitterDefinition[]
---@field params table<string, mote.ParamDefinition>
---@field hooks table<string, function>
---@field place? mote.Place of the call that made it
---@field package readers mote.Reader[]
---@field package written table[]
local Effect = { __name = "mote.effect" }

definition.EFFECT = field.record {
  {
    "emitters",
    field.list { item = field.table {}, most = MAX_EMITTERS, default = {}, help = "Drawn in this order." },
  },
  {
    "params",
    field.table { default = {}, help = "Live values by name, one set for each instance: numbers, vectors and colours." },
  },
  { "on_start", field.hook { help = "`(fx)`, when it is spawned, restarted or reloaded." } },
  { "on_update", field.hook { help = "`(fx, dt)`, before each update's simulation." } },
  { "on_reload", field.hook { help = "`(fx)`, in place of `on_start` after a reload." } },
  { "on_finish", field.hook { help = "`(fx)`, each time that `finished()` becomes true." } },
}

local NUMBER, VECTOR, COLOR = field.number {}, field.vector {}, field.color {}

--- A param's kind, and its value as four numbers. Three numbers are a vector, which also serves as an opaque colour.
---@param value any
---@param reader mote.Reader
---@return "number"|"vector"|"color"
---@return number[]
function definition.read_param(value, reader)
  if type(value) == "number" then return "number", { NUMBER:check(value, reader), 0, 0, 0 } end
  if type(value) ~= "string" and type(value) ~= "table" then reader:refuse("a number, a vector or a colour", value) end
  if type(value) == "string" or value.r ~= nil or value[4] ~= nil then return "color", COLOR:check(value, reader) end
  local numbers = VECTOR:check(value, reader)
  numbers[4] = 1
  return "vector", numbers
end

local function check_params(written, reader)
  local names, params = {}, {}
  for name in pairs(written) do
    if type(name) ~= "string" then reader:fail("params need names, as in params = { heat = 1 }") end
    names[#names + 1] = name
  end
  if #names > MAX_PARAMS then reader:fail("there are %d params, and the most is %d", #names, MAX_PARAMS) end
  table.sort(names)
  for index, name in ipairs(names) do
    local kind, numbers = definition.read_param(written[name], reader:at(written, name))
    params[name] = { kind = kind, numbers = numbers, index = index - 1 }
  end
  return params
end

local function constant_of(value)
  return value and value.numbers and value.numbers[1]
end

---@return string? name
---@return string? complaint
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

local function check_emitter(written, reader)
  local emitter = schema.EMITTER:check(written, reader)
  local name, complaint = first_conflict(emitter)
  if name then reader:at(written, name):fail("%s", complaint) end
  emitter.label, emitter.given = reader.label, {}
  for key in pairs(written) do
    emitter.given[key] = true
  end
  if emitter.texture then
    local place = reader:at(written, "texture"):place()
    emitter.texture_script = place and place.on_disk and place.file or nil
  end
  return emitter
end

---@param written table
---@return mote.Effect
function definition.effect(written)
  local locator = locate.locator()
  local root = Reader.new("mote.effect", locator)
  local hooks = definition.EFFECT:check(written, root)
  local effect = {
    emitters = {},
    params = check_params(hooks.params, root:at(written, "params")),
    readers = {},
    written = hooks.emitters,
    place = locator.callers[1],
  }
  effect.hooks, hooks.emitters, hooks.params = hooks, nil, nil

  local taken, unnamed = {}, 0
  for index, emitter in ipairs(effect.written) do
    local name = type(emitter.name) == "string" and emitter.name
    local reader = root:at(written, "emitters"):at(effect.written, index)
    reader.label, reader.name, reader.params = "emitter " .. problem.show(name or index), "", effect.params
    if taken[name] then reader:at(emitter, "name"):fail("another emitter has this name") end
    unnamed = unnamed + (name and 0 or 1)
    effect.emitters[index], effect.readers[index] = check_emitter(emitter, reader), reader
    effect.emitters[index].key = name and "named " .. name or "unnamed " .. unnamed
    taken[name or index] = true
  end
  locator:forget_sources()
  return setmetatable(effect, Effect)
end

---@param value any
---@return boolean
function definition.is_effect(value)
  return getmetatable(value) == Effect
end

--- Raises about one of an emitter's fields, at the line where it was written.
---@param effect mote.Effect
---@param index integer
---@param name string
---@param message string
function definition.fail(effect, index, name, message)
  effect.readers[index]:at(effect.written[index], name):fail("%s", message)
end

--- The same particles, with no Lua to run.
---@param effect mote.Effect
---@return mote.Effect
function definition.without_hooks(effect)
  local copy = {}
  for key, value in pairs(effect) do
    copy[key] = value
  end
  copy.hooks = {}
  return setmetatable(copy, Effect)
end

return definition
