--- The last part of a reload, for assets that change together. Their drafts are staged, and the new hooks run while the
--- runtime still plays the old versions. Only if every hook succeeds are the drafts committed.
local Asset = require("runtime.script.loading.asset")
local Attempt = require("runtime.script.hooks.attempt")
local StagedCalls = require("runtime.script.loading.staged_calls")
local collections = require("runtime.base.collections")
local field_edits = require("runtime.script.field_edits")
local remember_world = require("runtime.script.loading.world_rollback")
local successors = require("runtime.script.loading.successors")

---@class mote.Transaction
---@field failed? boolean
---@field assets mote.Asset[]
---@field private world mote.World
---@field private attempts mote.Attempt[]
---@field private fields [mote.Grid, mote.Grid][] old and new
---@field private calls table<mote.Asset, mote.StagedCalls> on the older instances of effects that are not staged
---@field private serial integer the world's, when its hooks began
---@field private restore_world? fun(asset: mote.Asset)
---@field private continued table<mote.Instance, true> those that a new `on_start` has taken over
local Transaction = {}
Transaction.__index = Transaction

---@param world mote.World
---@return mote.Transaction
function Transaction.new(world)
  return setmetatable(
    { world = world, assets = {}, attempts = {}, fields = {}, continued = {}, calls = {} },
    Transaction
  )
end

--- Makes a definition the next version of an effect that has no file.
---@private
---@param asset mote.Asset
---@param effect mote.Effect
---@return mote.Error?
function Transaction:succeed(asset, effect)
  local draft, failure = asset:draft { value = effect }
  failure = failure or asset:finish(draft)
  if not failure then return self:stage(asset, draft) end
  asset:discard(draft)
  asset.refused = nil
  return failure
end

---@private
---@param asset mote.Asset
---@param failure mote.Error|false|nil of an effect that is written in its script
function Transaction:note_failure(asset, failure)
  if not failure then return end
  self.failed = true
  self.world._log:add(failure, asset, true)
end

---@param asset mote.Asset
---@param draft mote.Draft that has finished
function Transaction:stage(asset, draft)
  local world = self.world
  world._log:forget_load_errors(asset)
  world._log:forget_run_errors(asset)
  world._log:forget_files(Asset.versions(draft))
  asset:stage(draft)
  table.insert(self.assets, asset)

  for _, part in ipairs(draft.parts or {}) do
    local inner = part.succeeds
    local is_free = inner and inner.handle and not (inner.staged or inner.pending)
    self:note_failure(asset, inner and is_free and self:succeed(inner, part.source --[[@as mote.Effect]]))
    part.succeeds = nil
  end
  local effects, fields = successors.of(asset.current.script, draft.script)
  for _, pair in ipairs(fields) do
    field_edits.replace(pair[2], field_edits.of(pair[1]))
    table.insert(self.fields, pair)
  end
  for _, pair in ipairs(effects) do
    local inner = not Asset.find(world, pair[2]) and Asset.find(world, pair[1])
    self:note_failure(asset, inner and not inner.staged and self:succeed(inner, pair[2]))
  end
end

--- The instances that the last `on_start` spawned from effects that have no file, oldest first.
---@private
---@return mote.Instance[]
function Transaction:candidates()
  local scope, found = self.world._attempt.old_scope, {}
  for _, member in ipairs(scope and scope.hidden and scope:list() or {}) do
    ---@cast member mote.Instance
    local is_inline = self.world._instances[member._handle or false] == member and member._behaviour.asset.source
    local goes_on = is_inline and not (member._once or member._link or member._is_ending or member:finished())
    if goes_on then table.insert(found, 1, member) end
  end
  return found
end

--- Gives a new `on_start` the old one's instance in place of a new one, if it spawns the same effect again.
---@param effect mote.Effect
---@param name? string
---@return mote.Instance?
function Transaction:continue(effect, name)
  local asset, best, most = Asset.find(self.world, effect), nil, 0
  for _, fx in ipairs(self:candidates()) do
    local own = fx._behaviour.asset
    local score = own == asset and 1 or not (asset or own.staged) and successors.likeness(own.source, effect) or 0
    if score > most and fx._name == name then
      best, most = fx, score
    end
  end
  if not best or not asset and self:succeed(best._behaviour.asset, effect) then return nil end
  best._behaviour.skips_emits, self.continued[best] = true, true
  return best
end

---@param fx mote.Instance
---@return mote.StagedCalls?
function Transaction:calls_for(fx)
  local asset = fx._behaviour.asset
  if fx._serial > self.serial then return nil end
  self.calls[asset] = self.calls[asset] or StagedCalls.new(asset)
  return self.calls[asset]
end

local by_serial = collections.ascending("serial")

--- A hook that had never worked holds no version back.
function Transaction:run_hooks()
  local world = self.world
  world._transaction, self.serial = self, world._serial
  for _, asset in ipairs(self.assets) do
    local hooks = asset.staged.value.hooks
    for _, behaviour in ipairs(collections.sorted_keys(asset.users, by_serial)) do
      if behaviour.alive and behaviour.serial <= asset.staged_at and not (self.failed or world._destroyed) then
        local attempt, had_started = Attempt.new(behaviour), behaviour.started
        if hooks.on_start or hooks.on_reload then self.restore_world = self.restore_world or remember_world(world) end
        -- The new hooks may need the nested effects that this version adds.
        if asset.staged.parts then behaviour.adapt(behaviour.owner) end
        table.insert(self.attempts, attempt)
        attempt:run(hooks, "reload")
        self.failed = self.failed or attempt.failed and had_started
      end
    end
  end
  world._transaction = nil
  if self.failed and self.restore_world and not world._destroyed then self.restore_world(self.assets[1]) end
  for fx in pairs(self.continued) do
    fx._behaviour.skips_emits = nil
  end
end

--- Commits all of it, or if anything has failed, none.
function Transaction:conclude()
  for index = self.failed and #self.attempts or 0, 1, -1 do
    self.attempts[index]:undo()
  end
  for _, asset in ipairs(not self.failed and collections.sorted_keys(self.calls, by_serial) or {}) do
    self.calls[asset]:replay()
  end
  for _, asset in ipairs(self.assets) do
    if not self.world._destroyed then asset:unstage(not self.failed) end
  end
  for _, attempt in ipairs(not self.failed and self.attempts or {}) do
    attempt:accept()
  end
  for _, pair in ipairs(not self.failed and self.fields or {}) do
    field_edits.join(pair[1], pair[2])
  end
end

return Transaction
