--- Makes the instances that are nested in another, keeps them in line with its entries, and rewinds them with it.
local TableCursor = require("runtime.effect.schema.table_cursor")
local charges = require("runtime.script.mods.nested")
local collections = require("runtime.base.collections")
local core = require("runtime.script.native.core")
local delays = require("runtime.script.nested.delays")
local errors = require("runtime.base.errors")
local nested = require("runtime.effect.schema.nested")
local nested_assets = require("runtime.script.loading.nested_assets")
local protected = require("runtime.script.hooks.protected")
local settings = require("runtime.script.nested.settings")
local tree = require("runtime.script.nested.tree")

---@class mote.Children
---@field create fun(asset: mote.Asset, options: table, parent?: mote.Instance): mote.Instance spawning.lua sets this
local children = {}

--- The most that are nested in one instance at once, at any depth.
local MOST_ALIVE = 4096

---@class mote.Instance
---@field _started? table<string, mote.Asset> by the key of each entry, the effect that it has started for that
---@field _spawns? integer how many `spawn` has made since it began
---@field _local_name? string that its owner knows it by

--- It follows from its owner's, so an owner that is given a seed repeats as a whole.
---@param owner mote.Instance
---@param key string
local function seed_for(owner, key)
  return core.checksum(("%d %s"):format(owner._core:seed(owner._handle), key), 0) & 0xffffffff
end

---@param owner mote.Instance
---@return string? refusal
local function lack_of_room(owner)
  local root, depth = tree.root(owner)
  if depth >= nested.MAX_DEPTH then
    return ("effects nest at most %d deep: does an effect spawn itself?"):format(nested.MAX_DEPTH)
  end
  return (root._total or 0) >= MOST_ALIVE and ("an instance holds at most %d at once"):format(MOST_ALIVE) or nil
end

--- It is dormant, and so is all within it.
---@param asset mote.Asset
---@param options table for `create`
---@param link mote.Link
---@param name? string
---@param charge mote.Charge
---@return mote.Instance
local function make(asset, options, link, name, charge)
  options.group = link.owner._group.name
  local fx = children.create(asset, options, not (options.node or options.is_in_world) and link.owner or nil)
  fx.name, fx._local_name, link.applied, link.time_scale = name, name, {}, 1
  tree.join(fx, link)
  delays.wait(fx, link.made_at)
  charges.apply(fx, charge)
  return fx
end

---@param owner mote.Instance
---@param part mote.Part
---@param asset mote.Asset
local function make_for_entry(owner, part, asset)
  local entry, world, scope = part.entry, owner.world, owner.world._scope
  local refusal, charge = lack_of_room(owner), charges.of(owner, entry)
  if refusal then nested.fail(entry, "effect", refusal) end
  if not (pcall(charges.check_room, charge, owner) and owner._behaviour.alive) then return end
  local options = { position = entry.position, rotation = entry.rotation, scale = entry.scale }
  local link = { owner = owner, key = entry.key, made_at = owner:time(), delay = entry.delay, params = entry.params }
  local _ <close> = setmetatable({}, {
    __close = function()
      world._scope = scope
    end,
  })
  options.seed, world._scope = seed_for(owner, entry.key), nil
  local fx = make(asset, options, link, entry.name, charge)
  settings.note_place(link, entry)
  fx._behaviour.adapt(fx)
  if tree.is_stopped(owner) then fx:stop() end
end

---@param owner mote.Instance
---@param part mote.Part
---@param present mote.Instance[] those that have its key
---@return mote.Instance? kept
local function fit_entry(owner, part, present)
  local asset, key = nested_assets.acquire(part), part.entry.key
  local has_ended = not present[1] and owner._started[key] == asset
  owner._started[key] = asset
  for _, child in ipairs(present) do
    if child._behaviour.asset == asset then
      charges.for_change(child, part.entry)
      return child
    end
  end
  if not has_ended then make_for_entry(owner, part, asset) end
end

--- Makes the instances of its new entries, and ends those of entries that have gone, once their version is committed.
--- No hook runs. An entry that cannot be started is an error in the world's log.
---@param owner mote.Instance
function children.refit(owner)
  local asset, old, by_key, kept, keys = owner._behaviour.asset, tree.children(owner), {}, {}, {}
  owner._started = owner._started or {}
  for _, child in ipairs(old) do
    local key = assert(child._link).key or ""
    by_key[key] = by_key[key] or {}
    table.insert(by_key[key], child)
  end
  for _, part in ipairs(asset:newest().parts or {}) do
    if part.entry.active then
      local ok, result = protected.try(fit_entry, owner, part, by_key[part.entry.key] or {})
      if not ok then owner.world._log:add(result, asset) end
      keys[part.entry.key], kept[ok and result or false] = true, true
    end
    if owner.world._destroyed or not owner._behaviour.alive then return end
  end
  for key in pairs(not asset.staged and owner._started or {}) do
    owner._started[key] = keys[key] and owner._started[key] or nil
  end
  for _, child in ipairs(old) do
    if child._behaviour.alive and (kept[child] or not child._link.key) then
      settings.apply(child)
    elseif child._behaviour.alive and not asset.staged then
      child:destroy()
    end
  end
end

---@param part? mote.Part
---@param options table
---@param owners table<string, mote.ParamDefinition>
---@param params table<string, mote.ParamDefinition> of the effect that is spawned
local function spawned_params(part, options, owners, params)
  local cursor, all = TableCursor.new("spawn"), collections.copy(part and part.entry.params or {})
  for name, given in pairs(nested.check_params(options.params, cursor:at(options, "params"), owners)) do
    local misfit = nested.misfit(name, given, params)
    all[name] = not misfit and given or cursor:fail("%s", misfit)
  end
  return all
end

--- Makes one for `fx:spawn`. It is dormant.
---@param owner mote.Instance
---@param asset mote.Asset
---@param options table as the method's record gives them
---@param part? mote.Part the entry that gives its defaults
---@param charge mote.Charge
---@return mote.Instance
function children.spawn(owner, asset, options, part, charge)
  local refusal, entry, now = lack_of_room(owner), part and part.entry or {}, owner:time()
  if refusal then errors.raise("spawn: %s", refusal) end
  local owners = owner._behaviour.asset:newest().plan.definition.params
  local params = spawned_params(part, options, owners, asset:newest().plan.definition.params)
  local link = { owner = owner, made_at = now, delay = now + (options.delay or entry.delay or 0), params = params }
  owner._spawns = (owner._spawns or 0) + 1
  local fx = make(asset, {
    position = options.position or entry.position,
    rotation = options.rotation or entry.rotation,
    scale = options.scale or entry.scale,
    node = options.node,
    nodes = options.nodes,
    on_node_end = options.on_node_end,
    is_in_world = options.space == "world" and options.position ~= nil,
    seed = options.seed or seed_for(owner, tostring(owner._spawns)),
    once = options.once ~= false,
    tint = options.tint,
  }, link, options.name or entry.name, charge)
  if options.space == "world" then fx:attach(nil) end
  fx._behaviour.adapt(fx)
  return fx
end

--- Puts one back as it was before its delay.
---@param fx mote.Instance
---@param waited number
local function rewind(fx, waited)
  local behaviour = fx._behaviour
  behaviour.asset:runtime_for(fx):restart(fx._handle)
  behaviour:end_scope()
  if not behaviour.alive then return end
  delays.wait(fx, waited)
  children.restart(fx)
end

--- Call when it has been restarted. What `spawn` made ends, and each entry waits for its delay again.
---@param owner mote.Instance
function children.restart(owner)
  owner._spawns = nil
  for _, child in ipairs(tree.children(owner)) do
    if child._behaviour.alive and child._link.key then
      child._link.made_at = 0
      rewind(child, 0)
    elseif child._behaviour.alive then
      child:destroy()
    end
  end
  if not (owner._started and owner._behaviour.alive) then return end
  owner._started = {}
  children.refit(owner)
end

--- Call when it has been replayed to this time. One that had not started is given its `on_start` first.
---@param owner mote.Instance
---@param time number
function children.seek(owner, time)
  if owner._started then
    owner._started = {}
    children.refit(owner)
  end
  for _, child in ipairs(tree.children(owner)) do
    local link, is_alive = assert(child._link), child._behaviour.alive and not owner.world._destroyed
    if is_alive and not link.key and time < link.made_at then
      child:destroy()
    elseif is_alive and time < link.delay then
      rewind(child, time)
    elseif is_alive then
      child:seek((time - link.delay) * link.time_scale)
    end
  end
end

--- Call first when an instance is destroyed.
---@param fx mote.Instance
function children.depart(fx)
  local link = fx._link
  local was_awaited = link and (fx._once or not tree.finished(fx))
  for index = #(fx._nested or {}), 1, -1 do
    if fx._nested[index] then fx._nested[index]:destroy() end
  end
  if not link then return end
  if was_awaited then tree.remind_owner(fx) end
  if link.key and charges.has_lapsed(fx) then link.owner._started[link.key] = nil end
  delays.cancel(fx)
  tree.leave(fx)
end

return children
