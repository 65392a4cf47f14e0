--- The effects that a draft contains. Those that are not loaded are drafted with it, so that they all compile at once,
--- and enter the world when it is finished.
local definition = require("runtime.effect.definition")
local errors = require("runtime.base.errors")
local mounts = require("runtime.script.loading.mounts")
local nested = require("runtime.effect.schema.nested")
local paths = require("runtime.script.loading.paths")
local protected = require("runtime.script.hooks.protected")

local nested_assets = {}

---@class mote.Effect
---@field original? mote.Effect that this is one owner's copy of
---@field holds? integer how many drafts of that owner have it

--- What one entry of a draft stands for. A definition is copied for its owner, so that a new version of the owner can
--- change it in place, and change no other effect.
---@class mote.Part
---@field entry mote.Entry
---@field source string|mote.Effect a path that has been resolved, or that copy
---@field key string|table as `Asset.key_of` gives it
---@field succeeds? mote.Asset whose next version it is to be
---@field asset? mote.Asset while it is being loaded with the draft
---@field draft? mote.Draft of that
---@field package class mote.Asset the class, whose own file requires this one
---@field package world mote.World
---@field package group mote.Group
local Part = {}
Part.__index = Part

--- The drafts of one load.
---@class mote.Group
---@field drafts table<string|table, mote.Draft> by their assets' keys
---@field count integer
---@field depth integer of the one that is being made
---@field last integer the handle of the newest effect

---@class mote.Draft
---@field parts? mote.Part[] if it has entries
---@field group? mote.Group
---@field is_unverified? boolean its parts are looked at when it is finished, since they may be changing too

--- A draft's claims call this when it is dropped or replaced.
function Part:release()
  local source, asset = self.source, self.asset
  if asset then
    self.group.drafts[self.key], self.asset, self.draft = nil, nil, nil
    asset:unload()
  end
  if type(source) == "string" then return end
  source.holds = source.holds - 1
  local loaded = self.world._assets[source]
  if loaded then loaded:unload_if_idle() end
end

--- The path that a name stands for. It raises if there can be none.
---@param world mote.World
---@param written string
---@param script? string that names it
---@param is_confined? boolean
---@return string
function nested_assets.resolve(world, written, script, is_confined)
  if not nested.is_mounted(written) then return paths.beside(script, written) end
  local path, mount = mounts.resolve(world, written)
  if path and mount and world._mods and world._mods:is_stray(path, mount) then
    errors.raise("%s: this file is among the mods, and belongs to none of them", written)
  end
  if path then return path end
  path = is_confined and "" or paths.beside(script, written)
  mounts.refuse_unknown(world, written, path)
  return path
end

---@param draft? mote.Draft
---@param key string an entry's
---@return mote.Part?
function nested_assets.part(draft, key)
  for _, part in ipairs(draft and draft.parts or {}) do
    if part.entry.key == key then return part end
  end
end

--- The one whose entry has this name. It raises if there is none, unless the name may be a path or a mounted name.
---@param draft mote.Draft
---@param name string
---@return mote.Part?
function nested_assets.part_to_spawn(draft, name)
  local found, names = nested_assets.part(draft, "named " .. name), {}
  if found or name:find("[.:/\\]") then return found end
  for _, part in ipairs(draft.parts or {}) do
    if part.entry.name then names[part.entry.name] = true end
  end
  errors.raise("spawn: this effect has no entry %s%s", errors.show(name), errors.suggest(name, names))
end

--- Those of the effects that are nested in one at any depth, and are loaded.
---@param asset mote.Asset
---@return mote.Plan[]
function nested_assets.plans_within(asset)
  local all, plans, seen = { asset }, {}, { [asset] = true }
  for _, each in ipairs(all) do
    for _, part in ipairs(each:newest().parts or {}) do
      local inner = asset.world._assets[part.key]
      if inner and inner.handle and not seen[inner] then
        all[#all + 1], plans[#plans + 1], seen[inner] = inner, inner:newest().plan, true
      end
    end
  end
  return plans
end

---@param asset mote.Asset
---@param entry mote.Entry
---@param copies table<mote.Effect, mote.Effect> those that the draft has so far
---@return string|mote.Effect source
---@return mote.Asset? predecessor
local function source_of(asset, entry, copies)
  local effect = entry.effect
  if type(effect) == "string" then
    local ok, path =
      protected.try(nested_assets.resolve, asset.world, effect, entry.script or asset.path, entry.is_confined)
    if not ok then nested.fail(entry, "effect", path.message) end
    return path
  end
  local old = nested_assets.part(asset.current, entry.key)
  local before = old and type(old.source) == "table" and old.source or nil
  local is_first = not copies[effect]
  if is_first and before and before.original == effect then
    copies[effect] = before --[[@as mote.Effect]]
  elseif is_first then
    copies[effect] = definition.with(effect, "original", effect)
    copies[effect].holds = 0
  end
  copies[effect].holds = copies[effect].holds + 1
  return copies[effect], is_first and before ~= copies[effect] and asset.world._assets[before or false] or nil
end

--- The version of a part that will be playing if the draft is committed.
---@param part mote.Part
---@return mote.Draft?
local function draft_of(part)
  local loaded = part.world._assets[part.key]
  if not loaded then return part.group.drafts[part.key] end
  return loaded.pending and not loaded.pending.failure and loaded.pending.draft or loaded:newest()
end

--- A change to any of the files that an error may lie in makes the draft worth another try.
---@param draft mote.Draft
---@param part mote.Part
---@param other mote.Draft
local function depend_on(draft, part, other)
  for file, version in pairs(part.class.versions(other)) do
    draft.versions[file] = draft.versions[file] or version
  end
end

---@param part mote.Part
local function name_of(part)
  local source = part.source
  return type(source) == "string" and source:match("[^/]*$") or part.entry.name or "an effect with no file"
end

--- Raises if the effect contains itself, or too many, or gives one of them a param that it does not have.
---@param asset mote.Asset
---@param draft mote.Draft
local function verify(asset, draft)
  local own_key, chain, total = asset.key_of(asset.source or asset.path), {}, 0
  local function fail(field, format, ...)
    for _, part in ipairs(chain) do
      depend_on(draft, part, draft_of(part) or draft)
    end
    nested.fail(chain[1].entry, field, format:format(...))
  end
  local function visit(parts)
    for _, part in ipairs(parts or {}) do
      chain[#chain + 1], total = part, total + 1
      if part.key == own_key then
        local names = { name_of(part) }
        for index, link in ipairs(chain) do
          names[index + 1] = name_of(link)
        end
        fail("effect", "an effect cannot contain itself: %s", table.concat(names, " contains "))
      end
      if #chain > nested.MAX_DEPTH then fail("effect", "effects nest at most %d deep", nested.MAX_DEPTH) end
      if total > nested.MAX_TOTAL then fail("effect", "an effect contains at most %d in all", nested.MAX_TOTAL) end
      local inner = draft_of(part)
      local effect = inner and inner.value or part.source
      if not definition.is_effect(effect) and inner then fail("effect", "%s is a scene, not an effect", part.source) end
      for name, given in pairs(#chain == 1 and type(effect) == "table" and part.entry.params or {}) do
        local misfit = nested.misfit(name, given, effect.params)
        if misfit then fail("params", "%s", misfit) end
      end
      visit(inner and inner.parts)
      chain[#chain] = nil
    end
  end
  visit(draft.parts)
end

---@param draft mote.Draft
---@param part mote.Part
---@param failure? mote.Error of the part's own draft
local function pass_on(draft, part, failure)
  if not failure then return end
  depend_on(draft, part, assert(part.draft))
  if failure.line == 0 then nested.fail(part.entry, "effect", tostring(failure)) end
  error(failure)
end

--- Effects are simulated and drawn in the order of their handles, which must not depend on when a load gets this far.
---@param draft mote.Draft
---@param part mote.Part
local function start_loading(draft, part)
  local group, core = part.group, part.world._core
  if group.depth >= nested.MAX_DEPTH then
    nested.fail(part.entry, "effect", ("effects nest at most %d deep"):format(nested.MAX_DEPTH))
  elseif group.count >= nested.MAX_TOTAL then
    nested.fail(part.entry, "effect", ("an effect contains at most %d in all"):format(nested.MAX_TOTAL))
  end
  part.asset = part.class.new(part.world, part.source)
  part.asset.handle = core:effect()
  core:move_last_effect_after(group.last)
  group.count, group.depth, group.last = group.count + 1, group.depth + 1, part.asset.handle
  local failure
  part.draft, failure = part.asset:draft { group = group }
  group.depth, group.drafts[part.key] = group.depth - 1, part.draft
  pass_on(draft, part, failure)
end

--- Gives a draft its parts, and starts to load them. It raises if they are wrong.
---@param asset mote.Asset
---@param draft mote.Draft of an effect, which has been started
function nested_assets.start(asset, draft)
  local entries, world, copies, taken = draft.value.effects, asset.world, {}, {}
  if not entries[1] then return end
  local group = draft.group or { drafts = {}, count = 0, depth = 0 }
  local is_reload = asset.current ~= nil and not (draft.is_renewal or draft.saved_layout)
  draft.parts, group.last, group.drafts[asset.key_of(asset.source or asset.path)] = {}, asset.handle, draft
  for index, entry in ipairs(entries) do
    local source, predecessor = source_of(asset, entry, copies)
    local part = { entry = entry, source = source, key = asset.key_of(source), world = world, group = group }
    part.class, part.succeeds = getmetatable(asset), is_reload and not taken[predecessor] and predecessor or nil
    if part.succeeds then
      taken[part.succeeds], taken[source] = true, true
    end
    draft.parts[index], draft.claims[setmetatable(part, Part)] = part, false
  end
  -- A restore loads each effect by itself, with the layout that its particles were saved in.
  if draft.saved_layout then return end
  for _, part in ipairs(draft.parts) do
    if not (taken[part.source] or world._assets[part.key] or group.drafts[part.key]) then start_loading(draft, part) end
  end
  draft.is_unverified = is_reload
  if not is_reload then verify(asset, draft) end
end

--- Whether `finish` has nothing left to wait for.
---@param draft? mote.Draft
---@return boolean
function nested_assets.are_ready(draft)
  for _, part in ipairs(draft and draft.parts or {}) do
    if part.asset and not part.asset:is_ready() then return false end
  end
  return true
end

--- Enters the parts in the world. It raises if one has failed.
---@param asset mote.Asset
---@param draft mote.Draft
function nested_assets.finish(asset, draft)
  if draft.is_unverified then verify(asset, draft) end
  for _, part in ipairs(draft.parts or {}) do
    local inner = part.asset
    if inner and asset.world._assets[part.key] then
      inner:unload()
    elseif inner then
      pass_on(draft, part, inner:install(assert(part.draft)))
    end
    part.group.drafts[part.key], part.asset, part.draft = nil, nil, nil
  end
end

--- The asset that a part stands for. One that a restore or a mod has left unloaded is loaded now, and it raises if that
--- fails.
---@param part mote.Part
---@return mote.Asset
function nested_assets.acquire(part)
  ---@type mote.Asset?, mote.Error?
  local asset, failure = part.world._assets[part.key], nil
  if not asset then
    asset, failure = part.class.acquire(part.world, part.source)
  end
  if not (asset and asset.handle) then
    nested.fail(part.entry, "effect", failure and tostring(failure) or "this is a scene, not an effect")
  end
  return asset --[[@as mote.Asset]]
end

return nested_assets
