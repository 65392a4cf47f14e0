--- `world:light`: an ambient, directional, point or spot light.
local Names = require("runtime.script.names")
local Scope = require("runtime.script.hooks.scope")
local add_transform = require("runtime.script.transform")
local arguments = require("runtime.script.arguments")
local collections = require("runtime.base.collections")
local color = require("runtime.math.color")
local errors = require("runtime.base.errors")
local groups = require("runtime.script.groups")
local node = require("runtime.script.node")
local payer = require("runtime.script.payer")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local light = {}

--- MOST_LIGHTS and MOST_SHADOWS in shaders/layout/lighting.glsl.
local MOST_LIGHTS, MOST_SHADOWS = 16, 4

local DOWN, WHITE = { 0, -1, 0 }, { 1, 1, 1, 1 }

--- The settings that each kind adds to colour and intensity, with their defaults. An ambient light may also have a
--- `ground_color`, which has none.
---@type table<string, table<string, any>>
local KINDS = {
  ambient = {},
  directional = { direction = DOWN, shadows = false, shadow_resolution = 2048, shadow_distance = 30 },
  point = { range = 10 },
  spot = {
    direction = DOWN,
    range = 10,
    angle = math.pi / 6,
    softness = 0.2,
    shadows = false,
    shadow_resolution = 1024,
  },
}

local DISTANCE = types.number { min = 0.001, max = arguments.FARTHEST }
local SETTINGS = {
  { "color", arguments.COLOR },
  { "ground_color", arguments.COLOR },
  { "intensity", types.number { min = 0 } },
  { "direction", arguments.VECTOR },
  { "range", DISTANCE },
  { "angle", types.number { min = 0.01, max = 1.5, is_angle = true } },
  { "softness", types.number { min = 0, max = 1 } },
  { "shadows", arguments.BOOLEAN },
  { "shadow_distance", DISTANCE },
  { "shadow_resolution", types.integer { min = 64, max = 8192 } },
}

---@param entries [string, mote.Type][]
local function settings_and(entries)
  return types.record(table.move(SETTINGS, 1, #SETTINGS, #entries + 1, entries))
end

local KIND = { "kind", types.option { options = { "directional", "point", "spot", "ambient" }, required = true } }
local SAVED = settings_and { KIND }
local CHANGES = settings_and { { "position", arguments.POSITION }, { "rotation", arguments.ROTATION } }
local OPTIONS = settings_and {
  KIND,
  { "name", types.string {} },
  { "node", node.FIELD },
  { "position", arguments.POSITION },
  { "rotation", arguments.ROTATION },
}

--- All of a light but its name and its place. Each of `SETTINGS` that its kind has is here too.
---@class mote.LightSettings
---@field kind string
---@field visible boolean
---@field shadows? boolean
---@field [string] any

---@class mote.World
---@field _lights? table<mote.Light, true>

--- A copy of `settings`, with checked changes.
---@param call string
---@param settings table
---@param changes table
---@return mote.LightSettings
local function changed(call, settings, changes)
  local kind, result = settings.kind, collections.copy(settings)
  for _, entry in ipairs(SETTINGS) do
    local name = entry[1]
    if changes[name] ~= nil then
      if settings[name] == nil and not (name == "ground_color" and kind == "ambient") then
        errors.raise("%s: %s %s light takes no %s", call, kind == "ambient" and "an" or "a", kind, name)
      end
      result[name] = changes[name]
    end
  end
  local x, y, z = table.unpack(result.direction or DOWN)
  if x == 0 and y == 0 and z == 0 then errors.raise("%s: direction must not be zero", call) end
  return result
end

---@param call string
---@param options table
---@return mote.LightSettings
local function describe(call, options)
  local defaults = { kind = options.kind, visible = true, color = WHITE, intensity = 1 }
  for name, value in pairs(KINDS[options.kind]) do
    defaults[name] = value
  end
  return changed(call, defaults, options)
end

---@param call string
---@param all mote.LightSettings[]
local function check_limits(call, all)
  local shadows = 0
  for _, settings in ipairs(all) do
    if settings.shadows then shadows = shadows + 1 end
  end
  if #all > MOST_LIGHTS then errors.raise("%s: a world may have at most %d lights", call, MOST_LIGHTS) end
  if shadows > MOST_SHADOWS then errors.raise("%s: at most %d lights may have shadows", call, MOST_SHADOWS) end
end

--- The mods' lights do not count, and nor do those that a reload is about to end.
---@param call string
---@param world mote.World
---@param settings mote.LightSettings
---@param replaced? mote.Light
local function check_room(call, world, settings, replaced)
  local all = { settings }
  for each in pairs(world._lights or {}) do
    if each ~= replaced and not each._payer and not Names.is_hidden(each) then all[#all + 1] = each._settings end
  end
  check_limits(call, all)
end

---@class mote.Light: mote.Movable
---@field _world mote.World
---@field _name? string
---@field _payer? string the mod that it is for
---@field _settings mote.LightSettings
local Light = {}

--- Under a new node it keeps its offset. With nil, it stays where it is.
---@param parent mote.Node?
function Light:attach(parent)
  self._core:set_parent(self._handle, node.handle("attach", self._world, parent))
end

---@return mote.Vector
function Light:world_position()
  return vector.vec3(self._core:position(self._handle))
end

--- If any is refused, none is changed.
---@param changes table any of the fields that its kind takes, and position and rotation
function Light:set(changes)
  changes = types.options("set", CHANGES, changes)
  local settings = changed("set", self._settings, changes)
  if changes.shadows and not self._payer then check_room("set", self._world, settings, self) end
  self._core:light_set(self._handle, settings)
  self._settings = settings
  if changes.position then self:set_position(changes.position) end
  if changes.rotation then self:set_rotation(changes.rotation) end
end

---@param visible boolean
function Light:set_visible(visible)
  self._settings.visible = types.argument("set_visible", "the argument", arguments.BOOLEAN, visible)
  self._core:light_set(self._handle, self._settings)
end

function Light:destroy()
  if Scope.postpones(self._world, self, Light.destroy) then return end
  self._core:light_destroy(self._handle)
  self._world._lights[self] = nil
  self._world._node_names:remove(self._name, self)
  Scope.disown(self)
end

for name, method in pairs(Light) do
  Light[name] = function(self, ...)
    if not self._world._lights[self] then errors.raise("this light has been destroyed") end
    return method(self, ...)
  end
end

arguments.define_class(Light, "mote.light")
add_transform(Light)

---@param self mote.Light
---@return fun() restore gives it back its settings
function light.remember(self)
  local settings = collections.copy(self._settings)
  return function()
    self._core:light_set(self._handle, settings)
    self._settings = settings
  end
end

--- It raises unless one world could have all of these.
---@param saved table[] the kind and the settings of each
---@param for_mods? table<table, any> those among them that are the mods'
function light.check_saved(saved, for_mods)
  local all = {}
  for _, options in ipairs(saved) do
    local settings = describe("restore", types.options("restore", SAVED, options))
    all[#all + 1] = not (for_mods and for_mods[options]) and settings or nil
  end
  check_limits("restore", all)
end

---@param world mote.World
---@param options table kind, name, node, position, rotation, and the settings of that kind
---@return mote.Light
function light.new(world, options)
  options = types.options("light", OPTIONS, options)
  local settings, mod_name = describe("light", options), payer.of(world)
  if not mod_name then check_room("light", world, settings) end
  local self = setmetatable({
    name = options.name,
    _name = options.name,
    _world = world,
    _core = world._core,
    _handle = world._core:light(node.handle("light", world, options.node), options, settings),
    _payer = mod_name,
    _settings = settings,
  }, Light)
  local mod = mod_name and world._mods and world._mods.named[mod_name]
  if mod then world._core:light_set_budget(self._handle, mod.budget_handle) end
  world._lights = world._lights or {}
  world._lights[self] = true
  world._node_names:add(options.name, self)
  Scope.adopt(world, self, Light.destroy)
  return self
end

local function to_srgb(linear)
  return linear <= 0.0031308 and 12.92 * linear or math.min(1.055 * linear ^ (1 / 2.4) - 0.055, 1)
end

local PARTICLE_LIGHTS = types.record { { "groups", groups.NAMES } }

--- `world:particle_lights`. Each has the fields that `world:light` takes for a point light.
---@param world mote.World
---@param options? { groups: string[]? }
---@return { position: mote.Vector, color: mote.Color, intensity: number, range: number }[]
function light.of_particles(world, options)
  local list, checked = {}, options and types.options("particle_lights", PARTICLE_LIGHTS, options)
  local mask = groups.selection(world, "particle_lights", checked)
  for index, numbers in ipairs(world._core:particle_lights(mask)) do
    local x, y, z, r, g, b, range = table.unpack(numbers)
    local most = math.max(r, g, b)
    local hue = color.new(to_srgb(r / most), to_srgb(g / most), to_srgb(b / most), 1.0)
    list[index] = { position = vector.vec3(x, y, z), color = hue, intensity = most, range = range }
  end
  return list
end

return light
