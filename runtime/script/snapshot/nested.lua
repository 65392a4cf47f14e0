--- Effects in effects, in a snapshot. Each nested instance is saved as any other is, and this adds its link.
local collections = require("runtime.base.collections")
local delays = require("runtime.script.nested.delays")
local format = require("runtime.script.snapshot.format")
local limits = require("runtime.effect.schema.nested")
local nested_assets = require("runtime.script.loading.nested_assets")
local protected = require("runtime.script.hooks.protected")
local tree = require("runtime.script.nested.tree")

local nested = {}

---@param saving mote.Saving
---@param fx mote.Instance
local function save_link(saving, fx)
  local link = assert(fx._link)
  local saved = {
    owner = saving.numbers[link.owner],
    key = link.key,
    name = fx._local_name,
    is_attached = tree.is_under_owner(fx, fx._handle),
    is_dormant = fx._behaviour.is_dormant,
    hidden = link.hidden,
    made_at = link.made_at,
    delay = link.delay,
    waited = link.waited,
    applied = {},
    followers = {},
  }
  for index, name in ipairs(collections.sorted_keys(link.applied)) do
    saved.applied[index] = { name = name, bytes = link.applied[name] }
  end
  for _, name in ipairs(not link.key and collections.sorted_keys(link.params) or {}) do
    local given = link.params[name]
    saved.followers[#saved.followers + 1] = given.follows
      and { name = name, kind = given.kind, follows = given.follows, from = given.from, to = given.to }
  end
  return saved
end

--- The keys of the entries whose instances have been destroyed, and must not start again.
---@param fx mote.Instance
local function ended_entries(fx)
  local ended = collections.copy(fx._started)
  for _, child in ipairs(fx._nested or {}) do
    ended[child._link.key or false] = nil
  end
  return next(ended) and collections.sorted_keys(ended) or nil
end

--- Adds to what is saved of an instance. One whose owner is left out of the snapshot is left out of the restore.
---@param saving mote.Saving
---@param fx mote.Instance
---@param saved table
function nested.save_instance(saving, fx, saved)
  saved.link, saved.spawns = fx._link and save_link(saving, fx), fx._spawns
  saved.ended_entries = fx._started and ended_entries(fx)
end

--- An effect that is written in an entry is saved as that entry.
---@param effects mote.Asset[] all that are saved
---@return table<mote.Asset, { effect: integer, key: string }>
function nested.places(effects)
  local places = {}
  for number, owner in ipairs(effects) do
    for _, part in ipairs(owner.current.parts or {}) do
      local asset = type(part.source) == "table" and owner.world._assets[part.key]
      if asset then places[asset] = places[asset] or { effect = number, key = part.entry.key } end
    end
  end
  return places
end

--- The effect that each is written in, for those that are written in entries.
---@param world mote.World
---@return table<mote.Asset, mote.Asset> owners
function nested.owners(world)
  local owners = {}
  for _, owner in pairs(world._assets) do
    for _, part in ipairs(owner.current.parts or {}) do
      local asset = type(part.source) == "table" and world._assets[part.key]
      if asset then owners[asset] = owner end
    end
  end
  return owners
end

--- Prepares the saved effects that are written in entries, each after its owner.
---@param effects table[] as they are saved
---@param prepare fun(effect: table, source: mote.Effect)
function nested.prepare_effects(effects, prepare)
  local seen = {}
  for _ = 1, limits.MAX_DEPTH do
    for _, effect in ipairs(effects) do
      local owner = effect.entry and not effect.draft and effects[effect.entry.effect]
      local part = owner and nested_assets.part(owner.draft, effect.entry.key)
      if part and type(part.source) == "table" and not seen[part.source] then
        seen[part.source] = true
        prepare(effect, part.source --[[@as mote.Effect]])
      end
    end
  end
end

--- It raises unless each owner is an older instance, and they nest no deeper than they can.
---@param instances table[] as they are saved
function nested.check(instances)
  local depths = {}
  for _, each in ipairs(instances) do
    local owner = each.link and each.link.owner
    depths[each.number] = owner and (depths[owner] or format.refuse("a nested effect has no owner")) + 1 or 0
    if depths[each.number] > limits.MAX_DEPTH then format.refuse("its effects nest too deep") end
  end
end

---@param restoring mote.Restoring
---@param fx mote.Instance
---@param owner mote.Instance
local function restore_link(restoring, fx, owner, record)
  local saved, core = record.link, restoring.core
  local link = { owner = owner, key = saved.key, params = {}, applied = {}, hidden = saved.hidden }
  link.made_at, link.delay, link.waited = saved.made_at, saved.delay, saved.waited
  link.paused, link.time_scale = record.paused or nil, record.time_scale
  for _, each in ipairs(saved.applied) do
    link.applied[each.name] = each.bytes
  end
  for _, each in ipairs(saved.followers) do
    link.params[each.name] = { kind = each.kind, follows = each.follows, from = each.to and each.from, to = each.to }
  end
  fx.name, fx._local_name = saved.name, saved.name
  tree.join(fx, link)
  if saved.is_attached and pcall(core.set_parent, core, fx._handle, owner._handle) then
    core:restore_node(core:node_address(fx._handle), record.transform)
  end
  if saved.is_dormant then delays.wait(fx, saved.waited) end
  tree.refresh(fx)
end

--- Gives each nested instance its owner.
---@param restoring mote.Restoring
---@param instances table[] as they are saved
function nested.link(restoring, instances)
  for _, record in ipairs(instances) do
    local fx, owner = restoring.objects[record.number], record.link and restoring.objects[record.link.owner or false]
    if fx then fx._spawns = record.spawns end
    if fx and owner then
      restore_link(restoring, fx, owner, record)
    elseif fx and record.link then
      restoring.objects[record.number], restoring.records[fx] = nil, nil
      fx:destroy()
    end
  end
end

--- Brings each owner into line with its entries as they now are, and loads those that only `spawn` plays.
---@param restoring mote.Restoring
---@param saved table
function nested.refit(restoring, saved)
  for _, effect in ipairs(saved.effects) do
    for _, part in ipairs(effect.draft and effect.draft.parts or {}) do
      local ok, failure = protected.try(nested_assets.acquire, part)
      if not ok then restoring.world._log:add(failure, effect.asset) end
    end
  end
  for _, record in ipairs(saved.instances) do
    local fx = restoring.objects[record.number]
    local draft = fx and fx._behaviour.alive and fx._behaviour.asset.current
    if draft and (draft.parts or fx._nested or fx._link) then
      fx._started = {}
      for _, key in ipairs(record.ended_entries or {}) do
        local part = nested_assets.part(draft, key)
        fx._started[key] = part and restoring.world._assets[part.key]
      end
      fx._behaviour.adapt(fx)
    end
  end
end

return nested
