--- Keeps a world's loaded effects in line with its mods.
local Asset = require("runtime.script.loading.asset")
local composition = require("runtime.script.mods.composition")
local folder = require("runtime.script.mods.sandbox.folder")
local guarded = require("runtime.script.hooks.protected")
local makers = require("runtime.script.mods.sandbox.constructors")
local paths = require("runtime.script.loading.paths")
local problem = require("runtime.base.errors")
local reload = require("runtime.script.loading.reload")

local effects = {}

local function by_serial(a, b)
  return a.serial < b.serial
end

local function listed(all)
  local list = {}
  for key, value in pairs(all) do
    list[#list + 1] = value == true and key or value
  end
  table.sort(list, by_serial)
  return list
end

--- Gives a draft its value. A file in a mod's folder runs in that mod's state, however it was named.
---@param roster mote.Roster
---@param asset mote.Asset
---@param draft mote.Draft
---@param read fun(loader: mote.Loader): mote.Error? gives it its script
---@return mote.Error?
function effects.fill(roster, asset, draft, read)
  local author = makers.authors[asset.source]
  local owner = asset.path and roster:owner_of(asset.path) or author and author.roster == roster and author or nil
  asset.owner = owner
  if owner and not owner.is_on then
    return guarded.error(asset.path or owner.path, 0, ("the mod %s is off"):format(problem.show(owner.name)))
  end
  local edits = draft.edits or asset.path and roster:edits_of(paths.identity(asset.path)) or {}
  return read(owner and owner.loader or roster.world._loader) or composition.compose(draft, edits, owner)
end

--- An effect may fail as a whole, for a texture or for its size. This adds its edits one by one, until it does.
---@param asset mote.Asset
---@param draft mote.Draft
---@return mote.Edit? culprit nil if it fails with none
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
  local culprit = not draft.edits and composition.culprit(asset, draft, is_save) or nil
  if culprit and draft.edited.applied then
    culprit, failure = first_to_fail(asset, draft)
  end
  if not (culprit and failure) then return false end
  for file, version in pairs(Asset.versions(draft)) do
    culprit.mod.versions[file] = version
  end
  culprit.mod:fail(composition.placed(culprit, failure))
  return true
end

--- Unloads a mod's own effects, with their instances, and marks those that it edited.
---@param roster mote.Roster
---@param mod mote.Mod
function effects.withdraw(roster, mod)
  for _, asset in ipairs(listed(roster.world._assets)) do
    local edited = asset.current.edited
    for file, version in pairs(edited and edited.mods[mod] and Asset.versions(asset.current) or {}) do
      mod.versions[file] = (asset.refused or {})[file] or version
    end
    if asset.owner == mod then
      asset.pinned = true
      for _, behaviour in ipairs(listed(asset.users)) do
        if behaviour.alive then behaviour.owner:destroy() end
      end
      roster.world._log:forget_load_errors(asset)
      asset:unload()
    elseif edited and edited.payer == mod and mod.has_overspent then
      for behaviour in pairs(asset.users) do
        roster.world._core:restart(behaviour.owner._handle)
      end
    end
  end
  for _, edit in ipairs(mod.edits) do
    roster:note_edit(edit)
  end
  mod.edits = {}
end

--- An effect that is not loaded is loaded now, so that a mod's mistakes show when it does.
---@param roster mote.Roster
---@param edit mote.Edit
local function load_target(roster, edit)
  local edits = roster:edits_of(edit.identity)
  local asset, failure, versions = Asset.acquire(roster.world, edit.target)
  for _, each in ipairs(not asset and edits or {}) do
    for file, version in pairs(assert(versions)) do
      each.mod.versions[file] = version
    end
    each.mod:fail(composition.placed(each, assert(failure)))
  end
end

--- Composes anew each effect whose edits have changed.
---@param roster mote.Roster
function effects.renew_stale(roster)
  local world, stale, identities, loaded = roster.world, roster.stale, {}, {}
  roster.stale = {}
  for identity in pairs(stale) do
    identities[#identities + 1] = identity
  end
  table.sort(identities)
  for _, identity in ipairs(identities) do
    local asset = world._assets[identity]
    loaded[#loaded + 1] = asset
    if not (asset or world._destroyed) and roster:edits_of(identity)[1] then load_target(roster, stale[identity]) end
  end
  reload.renew(world, loaded)
end

--- It raises if an edit of this mod's does not apply to an effect that is loaded. Nothing changes.
---@param roster mote.Roster
---@param mod mote.Mod
function effects.try_edits(roster, mod)
  for _, edit in ipairs(mod.edits) do
    local asset = roster.world._assets[edit.identity]
    local script = asset and asset.current.script
    local draft = script and { script = script, value = script.value, versions = {} }
    local failure = draft and composition.compose(draft, roster:edits_of(edit.identity))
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

--- Turns off the mods that have overspent on particles or GPU memory.
---@param roster mote.Roster
function effects.check_accounts(roster)
  local world = roster.world
  for account, limit, handle in world._core.take_overspent, world._core do
    local spender
    for _, asset in pairs(world._assets) do
      spender = asset.handle == handle and asset or spender
    end
    for _, mod in ipairs(roster.mods) do
      if mod.account == account then mod:refuse(mod:overspent(limit), place_of_spending(mod, spender)) end
    end
    if world._destroyed then return end
  end
end

--- A sentence for each effect that a mod and another both replace.
---@param roster mote.Roster
---@return table<mote.Mod, string[]>
function effects.conflicts(roster)
  local winners, replacements, conflicts = {}, {}, {}
  for _, mod in ipairs(roster.mods) do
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
