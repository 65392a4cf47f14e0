--- The mods' part of a snapshot: their states, and which objects they made. A snapshot loads no mod, and what came from
--- one that is now off is left out.
local Scope = require("runtime.script.hooks.scope")
local folder = require("runtime.script.mods.sandbox.folder")
local paths = require("runtime.script.loading.paths")
local saved_changes = require("runtime.script.mods.undo.saved_changes")

local mods = {}

local NONE = {}

--- Those that are on.
---@param world mote.World
---@return mote.Mod[]
function mods.running(world)
  local running = {}
  for _, mod in ipairs(world._mods and world._mods.mods or NONE) do
    running[#running + 1] = mod.is_on and mod or nil
  end
  return running
end

--- The one of that name, if it is on.
---@param world mote.World
---@param name string
---@return mote.Mod?
local function named(world, name)
  local mod = world._mods and world._mods.named[name]
  return mod and mod.is_on and mod or nil
end
mods.named = named

--- The name of the mod that a light, a force or a collider is for, or that has taken on an instance's particles.
---@param object table
---@return string?
function mods.payer_of(object)
  local name = object._payer
  for ownership in pairs(object._ownership or NONE) do
    if ownership.overridden[object] and (not name or ownership.mod.name > name) then name = ownership.mod.name end
  end
  return name
end

--- The messages that are waiting, as they are when a listener for an earlier one saves.
---@param saving mote.Saving
---@return table[]
function mods.save_messages(saving)
  local saved = {}
  for index, message in ipairs(saving.world._mods and saving.world._mods:waiting_messages() or NONE) do
    saved[index] = { mod = message[1].name, name = message[2], data = saving.packer:add(message[3], true) }
  end
  return saved
end

---@param world mote.World
---@param saved table[]
---@param values mote.Unpacker
function mods.restore_messages(world, saved, values)
  local messages = {}
  for _, each in ipairs(saved) do
    local mod = named(world, each.mod)
    messages[#messages + 1] = mod and { mod, each.name, values:value(each.data) }
  end
  if world._mods then world._mods:replace_messages(messages) end
end

--- A mod's effect is saved by its place in that mod's folder.
---@param asset mote.Asset
---@return table
function mods.save_location(asset)
  return { path = paths.within(asset.owner.folder, asset.path or asset.source.place.file) }
end

--- The path of a saved effect of a mod's, if that mod is on.
---@param world mote.World
---@param effect table
---@return string?
function mods.find_effect(world, effect)
  local mod = named(world, effect.mod)
  return mod and folder.inside(mod, mod.folder .. "/" .. effect.file.path)
end

--- Gives the saved mods that are on their numbers.
---@param restoring mote.Restoring
function mods.match(restoring, saved)
  for _, each in ipairs(saved.mods) do
    local mod = named(restoring.world, each.name)
    if mod then
      restoring.objects[each.number], restoring.records[mod.handle] = mod.handle, each
    end
  end
end

local function restore_states(world, object, saved, things)
  for _, each in ipairs(saved.mod_states or NONE) do
    local mod, value = named(world, each.mod), things:value(each.state)
    local keeper = mod and mod.ownership.keepers[object]
    if mod and keeper then
      mod.bridge:within(mod.budget.load_time, keeper, value)
    elseif mod then
      mod.ownership.saved_states[object] = value
    end
  end
end

--- Gives each mod its objects and states back, and ends the objects of those that are off.
---@param restoring mote.Restoring
---@param things mote.Unpacker
function mods.hand_back(restoring, things)
  local world, orphans = restoring.world, {}
  for object, saved in pairs(restoring.records) do
    local maker = saved.maker and named(world, saved.maker)
    if maker then maker.ownership:add(object) end
    orphans[object] = saved.maker and not maker or nil
    restore_states(world, object, saved, things)
    local signals = saved.values and (things:value(saved.signals) or {})
    if type(signals) == "table" then object._behaviour.asset.signals = signals end
    local payer = saved.payer and saved.effect and named(world, saved.payer)
    if payer then payer.ownership:mark_overridden(object) end
    if saved.changes then
      saved_changes.restore(object, saved.changes, restoring.objects, function(name)
        return named(world, name)
      end)
    end
  end
  for _, object in ipairs(Scope.newest_first(orphans)) do
    (object.destroy or object.cancel)(object)
  end
end

--- Runs `on_load` again in each mod that is not in the snapshot, or cannot go on from it.
---@param restoring mote.Restoring
function mods.restart(restoring)
  local world = restoring.world
  for _, mod in ipairs(mods.running(world)) do
    mod.is_restoring = true
    if mod.is_on and not (world._destroyed or restoring.going_on[mod.handle._behaviour]) then
      mod.handle._behaviour:reload("restore")
    end
    mod.is_restoring = nil
  end
end

return mods
