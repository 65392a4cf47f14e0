--- Keeps a world's loaded effects in line with its mods.
local Asset = require("runtime.script.loading.asset")
local collections = require("runtime.base.collections")
local composition = require("runtime.script.mods.composition")
local constructors = require("runtime.script.mods.sandbox.constructors")
local errors = require("runtime.base.errors")
local folder = require("runtime.script.mods.sandbox.folder")
local immortals = require("runtime.script.mods.undo.immortals")
local paths = require("runtime.script.loading.paths")
local preloading = require("runtime.script.loading.preloading")
local protected = require("runtime.script.hooks.protected")
local reload = require("runtime.script.loading.reload")

local effects = {}

local by_serial = collections.ascending("serial")

local function listed(all)
  local list = {}
  for key, value in pairs(all) do
    list[#list + 1] = value == true and key or value
  end
  table.sort(list, by_serial)
  return list
end

--- Gives a draft its value. A file in a mod's folder runs in that mod's state, however it was named.
---@param manager mote.ModManager
---@param asset mote.Asset
---@param draft mote.Draft
---@param read fun(loader: mote.Loader): mote.Error? gives it its script
---@return mote.Error?
function effects.fill(manager, asset, draft, read)
  local author = constructors.authors[asset.source and rawget(asset.source, "original") or asset.source]
  local owner = asset.path and manager:owner_of(asset.path) or author and author.manager == manager and author or nil
  asset.owner = owner
  if owner and not owner.is_on then
    return protected.error(asset.path or owner.path, 0, ("the mod %s is off"):format(errors.show(owner.name)))
  end
  local edits = draft.edits or asset.path and manager:edits_of(paths.identity(asset.path)) or {}
  return read(owner and owner.loader or manager.world._loader) or composition.compose(draft, edits, owner)
end

--- An effect may fail as a whole, for a texture or for its size. This adds its edits one by one, until it does.
---@param asset mote.Asset
---@param draft mote.Draft
---@return mote.Edit? offender nil if it fails with none
---@return mote.Error?
local function first_to_fail(asset, draft)
  local applied = draft.edited.applied or {}
  for count = 0, #applied do
    local trial, failure = asset:draft { is_renewal = draft.is_renewal, edits = table.move(applied, 1, count, 1, {}) }
    asset:discard(trial)
    if failure then return applied[count], failure end
  end
end

--- Turns off the mod that made a draft fail, if one did. The draft is then worth another try.
---@param asset mote.Asset
---@param draft mote.Draft
---@param failure mote.Error?
---@return boolean
function effects.blame(_, asset, draft, failure)
  local is_save = asset.current ~= nil and not draft.is_renewal
  local offender = not draft.edits and composition.offender(asset, draft, is_save) or nil
  if offender and draft.edited.applied then
    offender, failure = first_to_fail(asset, draft)
  end
  if not (offender and failure) then return false end
  for file, version in pairs(Asset.versions(draft)) do
    offender.mod.versions[file] = version
  end
  offender.mod:fail(composition.placed(offender, failure))
  return true
end

--- Unloads a mod's own effects, with their instances, and marks those that it edited.
---@param manager mote.ModManager
---@param mod mote.Mod
function effects.withdraw(manager, mod)
  preloading.restart(manager.world)
  for _, asset in ipairs(listed(manager.world._assets)) do
    local edited = asset.current.edited
    for file, version in pairs(edited and edited.mods[mod] and Asset.versions(asset.current) or {}) do
      mod.versions[file] = (asset.refused or {})[file] or version
    end
    if asset.owner == mod then
      asset.pinned = true
      for _, behaviour in ipairs(listed(asset.users)) do
        if behaviour.alive then behaviour.owner:destroy() end
      end
      manager.world._log:forget_load_errors(asset)
      asset:unload()
    end
  end
  for _, edit in ipairs(mod.edits) do
    manager:note_edit(edit)
  end
  mod.edits = {}
  for _, other in ipairs(manager.mods) do
    for _, edit in ipairs(other.edits) do
      if edit.file and folder.holds(mod, edit.file) then manager:note_edit(edit) end
    end
  end
end

--- An effect that is not loaded is loaded now, so that a mod's mistakes show when it does.
---@param manager mote.ModManager
---@param edit mote.Edit
local function load_target(manager, edit)
  local edits = manager:edits_of(edit.identity)
  local asset, failure, versions = Asset.acquire(manager.world, edit.target)
  for _, each in ipairs(not asset and edits or {}) do
    for file, version in pairs(assert(versions)) do
      each.mod.versions[file] = version
    end
    each.mod:fail(composition.placed(each, assert(failure)))
  end
end

--- Composes anew each effect whose edits have changed.
---@param manager mote.ModManager
function effects.renew_stale(manager)
  local world, stale, identities, loaded = manager.world, manager.stale, {}, {}
  manager.stale = {}
  if next(stale) then preloading.restart(world) end
  for identity in pairs(stale) do
    identities[#identities + 1] = identity
  end
  table.sort(identities)
  for _, identity in ipairs(identities) do
    local asset = world._assets[identity]
    loaded[#loaded + 1] = asset
    if not (asset or world._destroyed) and manager:edits_of(identity)[1] then load_target(manager, stale[identity]) end
  end
  local before = {}
  for index, asset in ipairs(loaded) do
    before[index] = asset.current
  end
  reload.renew(world, loaded)
  for index, asset in ipairs(world._destroyed and {} or loaded) do
    immortals.end_left_over(asset, before[index])
  end
end

--- It raises if an edit of this mod's does not apply to an effect that is loaded. Nothing changes.
---@param manager mote.ModManager
---@param mod mote.Mod
function effects.try_edits(manager, mod)
  for _, edit in ipairs(mod.edits) do
    local asset = manager.world._assets[edit.identity]
    local script = asset and asset.current.script
    local draft = script and { script = script, value = script.value, versions = {} }
    local failure = draft and composition.compose(draft, manager:edits_of(edit.identity))
    if draft and failure and draft.edited.suspect.mod == mod then error(failure) end
  end
end

--- The line that answers for an effect's particles: the mod's patch of it, or its definition.
---@param mod mote.Mod
---@param asset? mote.Asset
---@return mote.Place?
local function place_of_spending(mod, asset)
  local draft = asset and asset.current
  if not (draft and draft.edited and draft.edited.mods[mod]) then return nil end
  for _, edit in ipairs(draft.edited.applied or {}) do
    if edit.mod == mod and edit.patch then return edit.place end
  end
  local place = draft.value.place
  return place and folder.holds(mod, place.file) and place or nil
end

--- Turns off the mods that have exceeded their budget of particles or GPU memory.
---@param manager mote.ModManager
function effects.check_budgets(manager)
  local world = manager.world
  for budget_handle, limit, handle in world._core.take_over_budget, world._core do
    local spender
    for _, asset in pairs(world._assets) do
      spender = asset.handle == handle and asset or spender
    end
    for _, mod in ipairs(manager.mods) do
      if mod.budget_handle == budget_handle then mod:refuse(mod:over_budget(limit), place_of_spending(mod, spender)) end
    end
    if world._destroyed then return end
  end
end

--- A sentence for each effect that a mod and another both replace.
---@param manager mote.ModManager
---@return table<mote.Mod, string[]>
function effects.conflicts(manager)
  local winners, replacements, conflicts = {}, {}, {}
  for _, mod in ipairs(manager.mods) do
    for _, edit in ipairs(mod.is_on and mod.edits or {}) do
      if edit.file then
        winners[edit.identity], replacements[#replacements + 1] = mod, edit
      end
    end
  end
  for _, edit in ipairs(replacements) do
    local winner = winners[edit.identity]
    local format = "%s and %s both replace %s, and %s wins"
    for _, mod in ipairs(winner ~= edit.mod and { edit.mod, winner } or {}) do
      conflicts[mod] = conflicts[mod] or {}
      table.insert(conflicts[mod], format:format(edit.mod.name, winner.name, edit.name, winner.name))
    end
  end
  return conflicts
end

return effects
