--- All of `world:restore` that can fail for what is in a snapshot or on the disk. Nothing that is playing changes.
local Asset = require("runtime.script.loading.asset")
local arguments = require("runtime.script.arguments")
local codes = require("runtime.script.snapshot.codes")
local contents = require("runtime.script.snapshot.contents")
local errors = require("runtime.base.errors")
local format = require("runtime.script.snapshot.format")
local guests = require("runtime.script.snapshot.guests")
local light = require("runtime.script.light")
local locations = require("runtime.script.snapshot.locations")
local mods = require("runtime.script.snapshot.mods")
local nested = require("runtime.script.snapshot.nested")
local paths = require("runtime.script.loading.paths")
local plan = require("runtime.effect.plan")
local prop = require("runtime.script.prop")
local protected = require("runtime.script.hooks.protected")
local resources = require("runtime.script.loading.resources")
local roots = require("runtime.script.snapshot.values.roots")
local scripts = require("runtime.script.snapshot.scripts")
local state = require("runtime.script.snapshot.state")
local world_physics = require("runtime.script.world_physics")

--- Closing it gives back whatever has not been taken from it.
---@class mote.Preparation
---@field world mote.World
---@field saved table its props, lights, forces and colliders gain `options`, and its effects an `asset` and a `draft`
---@field values mote.Unpacker
---@field script_numbers table<string, integer> of the saved scripts that have been found, by chunk name
---@field guests table<mote.Mod, mote.GuestRestore>
---@field incomplete table<integer|mote.Script|false, boolean> the scripts, and the numbers of the objects, whose Lua cannot all go on
---@field references mote.ResourceReference[]
---@field effects table[] those of the saved that have a draft
local Preparation = {}
Preparation.__index = Preparation

local PROP_SETTINGS = { shape = true, size = true, radius = true, file = true, field = true, color = true }

---@param world mote.World
---@return mote.Preparation
function Preparation.new(world)
  return setmetatable({ world = world, references = {}, effects = {}, guests = {}, incomplete = {} }, Preparation)
end

local function options_of(self, settings)
  local options = {}
  for _, setting in ipairs(settings) do
    local file = setting.file and locations.find(self.world, setting.file)
    options[setting.name] = file or setting.field and self.values:value { setting.field } or setting.value
  end
  return options
end

---@param resource? mote.Resource
local function keep_loaded(self, resource)
  self.references[#self.references + 1] = resource and resources.reference(self.world, resource)
end

--- One that uses a field must wait for the snapshot's values.
local function is_due(self, each)
  for _, setting in ipairs(each.settings) do
    if setting.field and not self.values then return false end
  end
  return not each.options
end

local function those_due(self, list)
  local due = {}
  for _, each in ipairs(list) do
    due[#due + 1] = is_due(self, each) and each or nil
  end
  return due
end

local function prepare_props(self)
  for _, each in ipairs(those_due(self, self.saved.props)) do
    each.options = options_of(self, each.settings)
    for name in pairs(each.options) do
      if not PROP_SETTINGS[name] then format.refuse("a prop has a setting %s", errors.show(name)) end
    end
    keep_loaded(self, prop.check(each.options))
  end
  for _, sort in ipairs { "forces", "colliders" } do
    local own = 0
    for _, each in ipairs(those_due(self, self.saved[sort])) do
      own = own + ((each.payer or each.maker) and 0 or 1)
      if own > world_physics.MOST then format.refuse("it has over %d %s", world_physics.MOST, sort) end
      each.options = world_physics.REGISTRIES[sort].constructors[each.kind](options_of(self, each.settings))
      keep_loaded(self, select(2, world_physics.check("restore", sort, each.options)))
    end
  end
end

local function prepare_lights(self)
  local all, for_mods = {}, {}
  for index, each in ipairs(self.saved.lights) do
    each.options = options_of(self, each.settings)
    all[index], for_mods[each.options] = each.options, each.payer or each.maker
  end
  light.check_saved(all, for_mods)
end

---@param source string|mote.Effect
local function prepare_effect(self, effect, source)
  local asset = Asset.find(self.world, source) or Asset.new(self.world, source)
  asset:abandon_pending()
  local draft, failure = asset:draft { saved_layout = plan.saved_layout(effect.emitters) }
  effect.asset, effect.draft, effect.refused = asset, draft, asset.refused
  effect.pinned, asset.pinned = asset.pinned, true
  table.insert(self.effects, effect)
  failure = failure or asset:finish(draft)
  if failure then errors.raise("restore: %s", tostring(failure)) end
  if not draft.plan then errors.raise("restore: %s was an effect, and is now a scene", source) end
end

--- Those that have files.
---@return table<string, mote.Draft> by their files' identities
local function prepare_effects(self)
  local drafts, seen = {}, {}
  for _, effect in ipairs(self.saved.effects) do
    local path = effect.mod and mods.find_effect(self.world, effect)
      or not effect.mod and locations.find(self.world, effect.file)
    if path and not (effect.definition or effect.entry) then
      if seen[paths.identity(path)] then format.refuse("it has %s twice", path) end
      effect.path, seen[paths.identity(path)] = path, true
      if effect.instances[1] then prepare_effect(self, effect, path) end
      drafts[paths.identity(path)] = effect.draft
    end
  end
  return drafts
end

--- One whose script has lost its code is left out, with an error, so that the rest of the snapshot still opens.
local function prepare_inner_effects(self)
  local seen = {}
  for _, effect in ipairs(self.saved.effects) do
    local source = self.values:value(effect.definition)
    if Asset.kind_of(source) == "effect" and not seen[source] then
      seen[source] = true
      prepare_effect(self, effect, source)
    elseif effect.definition and not effect.mod then
      effect.failure = protected.error(effect.file.path, 0, "restore: an effect that was written here is gone")
    end
  end
end

local function prepare_values(self, drafts)
  local world, saved = self.world, self.saved
  local found = scripts.find(world, saved.scripts, drafts, function(name)
    return mods.named(world, name)
  end)
  local games = {}
  for number, script in ipairs(found) do
    games[number] = not saved.scripts[number].mod and script
  end
  codes.find(saved, games)
  local all_roots = roots.of(scripts.sources(found, saved.scripts), world._module, package.loaded, arguments.classes)
  self.values, self.script_numbers = state.prepare(world, saved, all_roots, games), codes.numbers(games)
  for number in pairs(self.values:incomplete_scripts()) do
    self.incomplete[games[number] or false] = true
  end
  return found
end

--- It raises if the world cannot be restored.
---@param bytes string
function Preparation:load(bytes)
  local saved, needed = contents.read(bytes)
  local device = self.world._core:device()
  if needed > device.memory then
    local words = "restore: its particles need %.4g GB of GPU memory, but %s has %.3g GB"
    errors.raise(words, needed / 1e9, device.renderer, device.memory / 1e9)
  end
  self.saved = saved
  prepare_props(self)
  local found = prepare_values(self, prepare_effects(self))
  prepare_inner_effects(self)
  nested.prepare_effects(saved.effects, function(effect, source)
    prepare_effect(self, effect, source)
  end)
  prepare_props(self)
  prepare_lights(self)
  for _, each in ipairs(saved.mods) do
    local mod = each.values and mods.named(self.world, each.name)
    if mod and not self.guests[mod] then
      self.guests[mod] = { mod = mod, number = each.number, graph = each.values }
      guests.prepare(self.guests[mod], saved, found, self.incomplete)
    end
  end
end

function Preparation:__close()
  for _, guest in pairs(self.guests) do
    guests.close(guest)
  end
  for _, each in ipairs(self.references) do
    each:release()
  end
  for _, effect in ipairs(self.world._destroyed and {} or self.effects) do
    local asset = effect.asset
    if not asset.current then
      asset:unload()
    elseif asset.current ~= effect.draft then
      asset:discard(effect.draft)
    end
    asset.refused, asset.pinned = effect.refused, effect.pinned
    if asset.current then asset:unload_if_idle() end
  end
end

return Preparation
