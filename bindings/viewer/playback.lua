--- Plays what is on show into a target, frame by frame, for `mote run` and the playground.
local Orbit = require("bindings.viewer.orbit")
local mote = require("mote")
local post_processing = require("bindings.viewer.post_process")
local tree = require("runtime.script.nested.tree")

local REPLAY_SECONDS = 0.6

---@class mote.Playback
---@field world mote.World
---@field show mote.Show
---@field target mote.Target once it has a size
---@field paused? boolean
---@field private grade table the flags for post-processing
---@field private orbit mote.Orbit
---@field private finished_for number seconds
local Playback = {}
Playback.__index = Playback

---@param world mote.World
---@param show mote.Show
---@param grade table
---@return mote.Playback
function Playback.new(world, show, grade)
  return setmetatable({ world = world, show = show, grade = grade, orbit = Orbit.new(), finished_for = 0 }, Playback)
end

---@return mote.Camera?
function Playback:camera()
  return self.show.scene and self.show.scene.camera or self.show.camera
end

--- A scene's own script may have destroyed it.
---@return mote.Scene?
function Playback:scene()
  local scene = self.show.scene
  return scene and scene._behaviour.alive and scene or nil
end

---@return mote.Instance?
function Playback:effect()
  local effect = self.show.effect
  return effect and effect._behaviour.alive and effect or nil
end

---@param key string
---@param down boolean
function Playback:key(key, down)
  local scene = self:scene()
  if scene then scene:send_key(key, down) end
end

--- A scene that listens to the mouse has it to itself.
---@param event table
---@param height number of the picture
function Playback:mouse(event, height)
  local scene = self:scene()
  if scene and scene._behaviour.hooks.on_mouse then return scene:send_mouse(event) end
  pcall(self.orbit.mouse, self.orbit, self:camera(), event, height)
end

---@param paused boolean
function Playback:set_paused(paused)
  self.paused = paused
  self.world[paused and "pause" or "resume"](self.world)
end

---@param width integer
---@param height integer
---@param format? string of a target that holds linear light
function Playback:resize(width, height, format)
  if self.target and self.target.width == width and self.target.height == height then return end
  if self.target then self.target:destroy() end
  format = post_processing.format(self.grade, self.show) or format
  self.target = mote.target { width = width, height = height, format = format }
  if self.show.scene then
    self.show.scene.width, self.show.scene.height = width, height
  end
end

--- A one-shot plays again after a breath, unless its own Lua decides what comes next.
---@param dt number
function Playback:update(dt)
  self.world:update(dt)
  local effect = self:effect()
  local is_over = effect and not self.paused and effect:finished() and not tree.is_active(effect)
  self.finished_for = is_over and self.finished_for + dt or 0
  if effect and self.finished_for > REPLAY_SECONDS then effect:restart() end
end

--- A scene can set a bad camera or bad post-processing. That is only listed, so that the scene can be mended.
---@param background? mote.ColorLike
---@return mote.PostProcess post_process to show the target with
---@return (mote.Error|string)[] errors
function Playback:draw(background)
  local errors = self.world:errors() ---@type (mote.Error|string)[]
  self.target:clear(background)
  local drawn, failure = pcall(self.world.draw, self.world, self:camera(), self.target)
  if not drawn then errors[#errors + 1] = failure end
  local processed, post_process =
    pcall(post_processing.choose, self.grade, self.show.scene, post_processing.format(self.grade, self.show))
  if processed then return post_process, errors end
  errors[#errors + 1] = post_process --[[@as string]]
  return post_processing.choose(self.grade), errors
end

return Playback
