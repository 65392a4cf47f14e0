--- The methods that do something more, or something else, when a mod calls them. Each takes the mod first.
local Asset = require("runtime.script.loading.asset")
local acquire_asset = require("runtime.script.loading.acquire")
local callbacks = require("runtime.script.mods.sandbox.callbacks")
local constructors = require("runtime.script.mods.sandbox.constructors")
local errors = require("runtime.base.errors")
local folder = require("runtime.script.mods.sandbox.folder")
local groups = require("runtime.script.groups")
local mounts = require("runtime.script.loading.mounts")
local order = require("runtime.script.mods.order")
local overrides = require("runtime.script.mods.undo.calls")
local paths = require("runtime.script.loading.paths")
local payer = require("runtime.script.payer")
local plain = require("runtime.script.mods.sandbox.copy_data")
local spawning = require("runtime.script.spawning")
local task = require("runtime.script.hooks.task")
local preloading = require("runtime.script.loading.preloading")
local tree = require("runtime.script.nested.tree")
local types = require("runtime.effect.schema.types")

local PATH, NAME, FUNCTION = types.path {}, types.string {}, types.hook {}

local MOST_MISSED, LONGEST_MISSED = 32, 256

local World, Instance, Emitter, Surrounding, Mod = {}, overrides.Instance, overrides.Emitter, {}, {}

---@param mod mote.Mod
---@return string?
local function find_mounted(mod, call, name)
  folder.check_length(types.argument(call, "the effect", PATH, name))
  local path, mount = mounts.resolve(mod.world, name)
  if path and mount and mod.manager:is_stray(path, mount) then
    errors.raise("%s: this file is among the mods, and belongs to none of them", name)
  end
  return path
end

--- By a name such as "base:fire", or by a path in the mod's folder.
---@param mod mote.Mod
---@return string
local function find_effect(mod, call, name)
  local path = find_mounted(mod, call, name)
  if path then return path end
  path = folder.resolve(mod, name)
  mod.awaited_mount = mounts.missing(name, path) or mod.awaited_mount
  mounts.refuse_unknown(mod.world, name, path)
  return path
end

---@param mod mote.Mod
---@return mote.Asset
local function acquire(mod, call, effect, in_background)
  if type(effect) == "string" then
    effect = find_effect(mod, call, effect)
    mod.ownership:note_file(effect)
  end
  local asset = effect ~= nil and Asset.find(mod.world, effect)
  return asset and asset.handle and asset or mod:excuse(acquire_asset, mod.world, call, effect, "effect", in_background)
end

--- It is the mod's before its hooks start, so that those cannot get round the budget.
---@param mod mote.Mod
function World.spawn(mod, _, effect, options)
  local bytes = constructors.weight_of_arguments(mod)
  options = types.options("spawn", spawning.OPTIONS, options)
  groups.check_for_mod(mod.world, options.group)
  mod.ownership:make_room()
  mod.ownership:check_room("mote.instance")
  return payer.as(mod.world, mod.name, spawning.spawn, acquire(mod, "spawn", effect), options, function(fx)
    mod.ownership:add(fx)
    mod.ownership:weigh(fx, bytes)
  end)
end

---@param mod mote.Mod
function Instance.spawn(mod, owner, effect, options)
  local bytes = constructors.weight_of_arguments(mod)
  local function find(source)
    return acquire(mod, "spawn", source)
  end
  return payer.as(mod.world, mod.name, spawning.spawn_within, owner, effect, options, find, mod, function(fx)
    mod.ownership:weigh(fx, bytes)
  end)
end

--- Passes over what a mod has destroyed, and the game still has.
---@param object table
local function is_there(object)
  return not (object._changes and object._changes:is_destroyed())
end

---@param missed string[]
local function note_missed(missed, name)
  for _, each in ipairs(missed) do
    if each == name then return end
  end
  if #missed < MOST_MISSED and #name <= LONGEST_MISSED then missed[#missed + 1] = name end
end

---@param mod mote.Mod
function World.find(mod, _, name)
  local world = mod.world
  local found = world:find(name)
  if not found then note_missed(mod.missed_names, name) end
  if not found or is_there(found) then return found end
  return world._instance_names:find(name, is_there) or world._node_names:find(name)
end

---@param instances mote.Instance[]
local function those_there(instances)
  local list = {}
  for _, fx in ipairs(instances) do
    list[#list + 1] = is_there(fx) and fx or nil
  end
  return list
end

---@param mod mote.Mod
function World.instances(mod)
  return those_there(mod.world:instances())
end

function Instance.effect(_, fx, name)
  return fx:effect(name) and tree.find(fx, name, is_there)
end

function Instance.effects(_, fx)
  return those_there(fx:effects())
end

function World.preload(mod, _, effect, options)
  local waits = types.options("preload", preloading.OPTIONS, options).wait
  acquire(mod, "preload", types.argument("preload", "the effect", PATH, effect), not waits)
  return waits and "effect" or nil
end

--- A loop must not load one large mesh after another before the next update finds that they are too many.
---@param mod mote.Mod
local function check_gpu_memory(mod, object)
  if object._reference and select(2, mod.world._core:budget_usage(mod.budget_handle)) > mod.budget.gpu_memory then
    mod:abort(mod:over_budget("gpu_memory"))
  end
end

---@param mod mote.Mod
---@param object mote.Surrounding
function Surrounding.set(mod, object, changes)
  local reference = object._reference
  payer.as(mod.world, mod.name, folder.confine, mod, nil, object.set, object, changes)
  if object._reference == reference then return end
  mod.ownership:charge_asset(object, object._reference)
  check_gpu_memory(mod, object)
end

for name, class in pairs {
  node = "mote.node",
  light = "mote.light",
  prop = "mote.prop",
  add_force = "mote.surrounding",
  add_collider = "mote.surrounding",
} do
  ---@param mod mote.Mod
  World[name] = function(mod, _, ...)
    local world, bytes = mod.world, constructors.weight_of_arguments(mod)
    mod.ownership:check_room(class)
    local made = name == "node" and world:node(...)
      or mod:excuse(payer.as, world, mod.name, folder.confine, mod, nil, world[name], world, ...)
    mod.ownership:add(made)
    mod.ownership:weigh(made, bytes)
    check_gpu_memory(mod, made)
    return made
  end
end

---@param mod mote.Mod
local function listen(mod, source, name, f)
  local bytes = constructors.weight_of_arguments(mod)
  mod.ownership:check_room("mote.listener")
  local listener = source:on(name, callbacks.hearing(mod, f))
  mod.ownership:add(listener)
  mod.ownership:keep(listener, f)
  mod.ownership:weigh(listener, bytes)
  return listener
end

World.on, Instance.on = listen, listen

---@param mod mote.Mod
local function start_task(mod, owner, step)
  if not owner._behaviour.alive then errors.raise("this instance has been destroyed") end
  mod.ownership:check_room("mote.task")
  local started = task.start(owner._behaviour, callbacks.stepping(step))
  mod.ownership:add(started)
  mod.ownership:keep(started, step)
  if not started._thread then started:cancel() end
  return started
end

Instance.task, Mod.task = start_task, start_task

---@param mod mote.Mod
local function edit(mod, call, name, change)
  local target = find_mounted(mod, call, name)
  if not target then
    mod.awaited_mount = name:match("^[^:]*")
    mounts.refuse_unknown(mod.world, name, "")
    errors.raise('%s: needs an effect\'s name, such as "base:fire", not %s', call, errors.show(name))
  end
  ---@cast target string
  change.name, change.target, change.place = name, target, errors.callers(1)[1]
  change.identity = paths.identity(target)
  mod:add_edit(change)
end

function Mod.replace(mod, _, name, file)
  edit(mod, "replace", name, { file = find_effect(mod, "replace", types.argument("replace", "the file", PATH, file)) })
end

function Mod.patch(mod, _, name, patch)
  edit(mod, "patch", name, { patch = types.argument("patch", "the patch", FUNCTION, patch) })
end

---@param mod mote.Mod
function Mod.has(mod, _, name)
  return order.has(mod, mod.manager.named[types.argument("has", "the name", NAME, name)])
end

---@param mod mote.Mod
function World.effects(mod)
  return mod:excuse(mod.world.effects, mod.world)
end

---@param mod mote.Mod
function Mod.send(mod, _, name, data)
  mod.manager:post(mod, types.argument("send", "the name", NAME, name), plain("send", data))
end

return {
  ["mote.world"] = World,
  ["mote.instance"] = Instance,
  ["mote.emitter"] = Emitter,
  ["mote.surrounding"] = Surrounding,
  ["mote.loaded_mod"] = Mod,
}
