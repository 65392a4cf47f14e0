--- Plays the effect that is being edited: its clock, what is muted, and what each emitter costs.
local mote = require("mote")
local nested_assets = require("runtime.script.loading.nested_assets")
local protected = require("runtime.script.hooks.protected")
local sample_value = require("bindings.editor.sample_value")
local tree = require("runtime.script.nested.tree")
local vfs = require("runtime.script.loading.vfs")

local STEP, EMITTER_STATS_SECONDS, ENDLESS_SECONDS, LONGEST = 1 / 60, 0.25, 5, 60

--- The pause before a one-shot plays again.
local BREATH = 0.4

---@class mote.Player
---@field world mote.World
---@field path string
---@field fx? mote.Instance none until the file has loaded once
---@field paused? boolean
---@field speed number
---@field length? number of the timeline, if the user has chosen one
---@field loops boolean whether a one-shot plays again
---@field muted table<string, boolean> by the emitters' keys, and by `key_of_entry`
---@field soloed table<string, true?>
---@field emitter_stats_list table<string, { count: integer, ms: number }>
---@field private hidden table<mote.Instance, true?> the nested instances that it has hidden
---@field private unsaved mote.Unsaved
---@field private loaded? integer the stamp of the texts that it last tried
---@field private failure? mote.Error of the first load
---@field private since_emitter_stats number
---@field private finished_for number
---@field private measured? mote.Effect
---@field private measure number its span
local Player = {}
Player.__index = Player

local function ignore() end

---@param path string
---@param unsaved mote.Unsaved
---@param seed? integer
---@return mote.Player
function Player.new(path, unsaved, seed)
  return setmetatable({
    world = vfs.within(unsaved.file_system, mote.world, { seed = seed, watch = true, on_error = ignore }),
    path = path,
    unsaved = unsaved,
    speed = 1,
    loops = true,
    muted = {},
    soloed = {},
    hidden = setmetatable({}, { __mode = "k" }),
    emitter_stats_list = {},
    since_emitter_stats = 0,
    finished_for = 0,
  }, Player)
end

--- The last good version.
---@return mote.Effect?
function Player:effect()
  return self.fx and self.fx._behaviour.asset.current.plan.definition
end

---@return mote.Error[]
function Player:errors()
  return self.failure and { self.failure } or self.world:errors()
end

---@return number
function Player:time()
  return self.fx and self.fx:time() or 0
end

--- An entry may have the same key as an emitter.
---@param key string
---@return string
function Player.key_of_entry(key)
  return "entry " .. key
end

--- The seconds until an effect's last particle dies, with those of its nested effects.
---@param asset? mote.Asset
---@return number
local function length_of(asset)
  local effect, longest = asset and asset.current.plan and asset.current.plan.definition, 0
  if not (asset and effect) then return 0 end
  for _, emitter in ipairs(effect.emitters) do
    local ends = select(2, sample_value.emission(emitter, effect)) + sample_value.number(emitter.lifetime, effect)
    longest = math.max(longest, ends < math.huge and ends or ENDLESS_SECONDS)
  end
  local spawned = 0
  for _, part in ipairs(asset.current.parts or {}) do
    local ends = part.entry.delay + length_of(asset.world._assets[part.key])
    longest, spawned =
      math.max(longest, part.entry.active and ends or 0), math.max(spawned, part.entry.active and 0 or ends)
  end
  return longest + spawned
end

--- How long one of its entries plays.
---@param entry mote.Entry
---@return number
function Player:length_of(entry)
  local part = nested_assets.part(self.fx._behaviour.asset.current, entry.key)
  return length_of(part and self.world._assets[part.key])
end

--- Until the last particle dies, or some seconds of an effect that goes on.
---@return number
function Player:span()
  local effect = self:effect()
  if self.length or not effect then return self.length or ENDLESS_SECONDS end
  if effect ~= self.measured then
    local longest = math.max(length_of(self.fx._behaviour.asset), 0.5)
    self.measured, self.measure = effect, math.min(math.ceil(longest * 2) / 2, LONGEST)
  end
  return self.measure
end

---@private
function Player:spawn()
  local ok, result = pcall(function()
    if self.world:preload(self.path) == "effect" then return self.world:spawn(self.path) end
    error(protected.error(self.path, 0, "this is a scene: edit one of its effects, and watch it with `mote run`"))
  end)
  self.fx, self.failure = ok and result or nil, not ok and protected.describe(result) or nil
end

--- Takes up the unsaved texts, if they have changed.
function Player:reload()
  if self.loaded == self.unsaved.stamp then return end
  self.loaded = self.unsaved.stamp
  if not self.fx then return self:spawn() end
  self.world:reload()
  self:show_change()
end

--- While it is paused, only a replay shows a change to births.
function Player:show_change()
  if self.paused then self:seek(math.min(self:time(), LONGEST), true) end
end

---@param paused boolean
function Player:pause(paused)
  self.paused, self.since_emitter_stats = paused, EMITTER_STATS_SECONDS
  self.world[paused and "pause" or "resume"](self.world)
end

--- Whether it, or an effect that is nested in it, has any.
---@param asset mote.Asset
local function has_hooks(asset)
  for _, plan in ipairs { asset.current.plan, table.unpack(nested_assets.plans_within(asset)) } do
    if next(plan.definition.hooks) then return true end
  end
  return false
end

--- A seek runs no hooks, so an effect that has any is played from its start.
---@param time number
---@param afresh? boolean
function Player:seek(time, afresh)
  local effect, now = self:effect(), self:time()
  if not effect or time == now and not afresh then return end
  if (afresh or time < now) and has_hooks(self.fx._behaviour.asset) then
    self.fx:restart()
    now = 0
  elseif afresh or time < now then
    self.fx:seek(time)
    now = time
  end
  self.world:resume()
  if time > now and self.fx._behaviour.alive then self.world:advance(time - now) end
  self:pause(self.paused)
end

---@param frames integer
function Player:step(frames)
  self:pause(true)
  self:seek(math.max(0, self:time() + frames * STEP))
end

function Player:restart()
  if self.fx then self.fx:restart() end
  self.since_emitter_stats = EMITTER_STATS_SECONDS
end

---@param key string
---@return boolean
function Player:is_silent(key)
  local draft = assert(self.fx._behaviour.asset.current)
  for soloed in pairs(self.soloed) do
    if draft.plan.indices[soloed] or nested_assets.part(draft, soloed:match("^entry (.*)")) then
      return not self.soloed[key]
    end
  end
  return self.muted[key] == true
end

--- One that `spawn` has made goes by its name, which is its entry's unless it was given another.
---@param child mote.Instance
local function key_of_child(child)
  return Player.key_of_entry(child._link.key or ("named " .. (child._local_name or "")))
end

--- Adds the particles of a nested instance, and the time of each of its effects that has not been counted yet.
---@private
---@param child mote.Instance
---@param tally { count: integer, ms: number }
---@param timed table<mote.Asset, true>
function Player:add_nested(child, tally, timed)
  for _, fx in ipairs(tree.all(child)) do
    local asset = fx._behaviour.asset
    for index = 0, #asset.current.plan.emitters - 1 do
      local ms, count = fx._core:emitter_profile(fx._handle, index)
      tally.count = tally.count + (self.paused and fx._core:emitter_count(fx._handle, index) or count or 0)
      tally.ms = tally.ms + (timed[asset] and 0 or ms)
    end
    timed[asset] = true
  end
end

--- No reports come while it is paused, so it then asks, and waits.
---@private
function Player:emitter_stats()
  local core, handle, emitter_stats_list = self.fx._core, self.fx._handle, {}
  for index, emitter in ipairs(self:effect().emitters) do
    local ms, count = core:emitter_profile(handle, index - 1)
    local last = self.emitter_stats_list[emitter.key]
    count = self.paused and core:emitter_count(handle, index - 1) or count or last and last.count or 0
    emitter_stats_list[emitter.key] = { count = count, ms = ms }
  end
  local timed = {}
  for _, child in ipairs(tree.children(self.fx)) do
    local key = key_of_child(child)
    emitter_stats_list[key] = emitter_stats_list[key] or { count = 0, ms = 0 }
    self:add_nested(child, emitter_stats_list[key], timed)
  end
  self.emitter_stats_list, self.since_emitter_stats = emitter_stats_list, 0
end

--- A hook may destroy its own instance, which then starts again.
---@private
function Player:revive()
  if self.fx and not self.fx._behaviour.alive then self:spawn() end
end

--- The runtime's part of a frame.
---@param dt number
function Player:update(dt)
  self.world:update(dt * self.speed)
  self:revive()
end

--- The editor's part.
---@param dt number
function Player:attend(dt)
  self:revive()
  self.since_emitter_stats = self.since_emitter_stats + dt
  local fx = self.fx
  if not fx then
    -- What is wrong may be in a module or a texture.
    if self.since_emitter_stats > 4 * EMITTER_STATS_SECONDS then
      self.since_emitter_stats, self.loaded = 0, nil
    end
    return
  end
  for index, emitter in ipairs(self:effect().emitters) do
    fx._core:emitter_set_muted(fx._handle, index - 1, self:is_silent(emitter.key))
  end
  for _, child in ipairs(tree.children(fx)) do
    local is_silent = self:is_silent(key_of_child(child)) or nil
    if is_silent ~= self.hidden[child] then child:set_visible(not is_silent) end
    self.hidden[child] = is_silent
  end
  if self.since_emitter_stats >= EMITTER_STATS_SECONDS then self:emitter_stats() end
  local is_over = self.loops and not self.paused and fx:finished() and not tree.is_active(fx)
  self.finished_for = is_over and self.finished_for + dt or 0
  if self.finished_for > BREATH then self:restart() end
end

return Player
