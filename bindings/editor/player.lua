--- Plays the effect that is being edited: its clock, what is muted, and what each emitter costs.
local mote = require("mote")
local protected = require("runtime.script.hooks.protected")
local sample_value = require("bindings.editor.sample_value")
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
---@field muted table<string, boolean> by the emitters' keys
---@field soloed table<string, true?>
---@field emitter_stats_list table<string, { count: integer, ms: number }>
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

--- Until the last particle dies, or some seconds of an effect that goes on.
---@return number
function Player:span()
  local effect, longest = self:effect(), 0.5
  if self.length or not effect then return self.length or ENDLESS_SECONDS end
  if effect ~= self.measured then
    for _, emitter in ipairs(effect.emitters) do
      local ends = select(2, sample_value.emission(emitter, effect)) + sample_value.number(emitter.lifetime, effect)
      longest = math.max(longest, ends < math.huge and ends or ENDLESS_SECONDS)
    end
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

--- A seek runs no hooks, so an effect that has any is played from its start.
---@param time number
---@param afresh? boolean
function Player:seek(time, afresh)
  local effect, now = self:effect(), self:time()
  if not effect or time == now and not afresh then return end
  if (afresh or time < now) and next(effect.hooks) then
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
  local indices = self.fx._behaviour.asset.current.plan.indices
  for soloed in pairs(self.soloed) do
    if indices[soloed] then return not self.soloed[key] end
  end
  return self.muted[key] == true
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
  if self.since_emitter_stats >= EMITTER_STATS_SECONDS then self:emitter_stats() end
  local is_over = self.loops and not self.paused and fx:finished() and not fx._behaviour:is_active()
  self.finished_for = is_over and self.finished_for + dt or 0
  if self.finished_for > BREATH then self:restart() end
end

return Player
