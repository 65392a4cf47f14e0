--- `mote run`: a window, an orbit camera, and hot reload.
local Orbit = require("bindings.viewer.orbit")
local Usage = require("bindings.cli.usage")
local modding = require("bindings.cli.modding")
local mote = require("mote")
local overlay = require("bindings.viewer.overlay")
local picture_flags = require("bindings.cli.picture_flags")
local post_processing = require("bindings.viewer.post_process")
local put_on_show = require("bindings.viewer.show")
local show_warnings = require("bindings.cli.warnings")
local tree = require("runtime.script.nested.tree")

--- What bindings/viewer/window.c gives.
---@class mote.Window
---@field size fun(self): integer, integer
---@field poll fun(self): "quit"|"key"|"text"|"mouse"|nil, any, boolean?
---@field show fun(self, target: mote.core.Target, post_process: mote.PostProcess)
---@field label fun(self, text: string, x: number, y: number, ink: number[], paper: number[]): number
---@field text_width fun(self, text: string): number
---@field set_title fun(self, title: string)
---@field present fun(self)
---@field sleep fun(self, seconds: number)

local SHORTEST_FRAME, REPLAY_SECONDS = 1 / 250, 0.6

local NOTES = [[
Drag to orbit, drag with another button to pan, and turn the wheel to zoom, unless a scene has `on_mouse`.
For an effect, Space pauses and R restarts. F1 hides the statistics, and Escape quits.
]]

---@class mote.Viewer
---@field call table
---@field window mote.Window
---@field world mote.World
---@field show mote.Show
---@field orbit mote.Orbit
---@field target? mote.Target
---@field paused? boolean
---@field quiet? boolean whether the statistics are hidden
---@field finished_for number seconds
---@field frame_seconds number smoothed
local Viewer = {}
Viewer.__index = Viewer

---@return mote.Camera?
function Viewer:camera()
  return self.show.scene and self.show.scene.camera or self.show.camera
end

--- A scene's own script may have destroyed it.
---@return mote.Scene?
function Viewer:scene()
  local scene = self.show.scene
  return scene and scene._behaviour.alive and scene or nil
end

---@return mote.Instance?
function Viewer:effect()
  local effect = self.show.effect
  return effect and effect._behaviour.alive and effect or nil
end

function Viewer:key(key, down)
  local scene, effect = self:scene(), self:effect()
  if down and key == "f1" then self.quiet = not self.quiet end
  if scene then scene:send_key(key, down) end
  if effect and down and key == "r" then effect:restart() end
  if effect and down and key == "space" then
    self.paused = not self.paused
    self.world[self.paused and "pause" or "resume"](self.world)
  end
end

--- A scene that listens to the mouse has it to itself.
function Viewer:mouse(event)
  local scene = self:scene()
  if scene and scene._behaviour.hooks.on_mouse then return scene:send_mouse(event) end
  pcall(self.orbit.mouse, self.orbit, self:camera(), event, select(2, self.window:size()))
end

---@return boolean open
function Viewer:take_input()
  for kind, detail, down in self.window.poll, self.window do
    if kind == "quit" or kind == "key" and detail == "escape" then return false end
    if kind ~= "text" then self[kind](self, detail, down) end
  end
  return true
end

function Viewer:fit_window()
  local width, height = self.window:size()
  if self.target and self.target.width == width and self.target.height == height then return end
  if self.target then self.target:destroy() end
  self.target = mote.target { width = width, height = height, format = post_processing.format(self.call, self.show) }
  if self.show.scene then
    self.show.scene.width, self.show.scene.height = width, height
  end
end

--- A one-shot plays again after a breath, unless its own Lua decides what comes next.
function Viewer:replay(dt)
  local effect = self:effect()
  local is_over = effect and not self.paused and effect:finished() and not tree.is_active(effect)
  self.finished_for = is_over and self.finished_for + dt or 0
  if effect and self.finished_for > REPLAY_SECONDS then effect:restart() end
end

function Viewer:draw()
  local errors = self.world:errors()
  self.target:clear()
  -- A scene can set a bad camera or bad post-processing. The window must stay open so that the scene can be mended.
  local drawn, failure = pcall(self.world.draw, self.world, self:camera(), self.target)
  if not drawn then errors[#errors + 1] = failure end
  local processed, post_process =
    pcall(post_processing.choose, self.call, self.show.scene, post_processing.format(self.call, self.show))
  if not processed then
    errors[#errors + 1] = post_process --[[@as mote.Error]]
  end
  self.window:show(self.target._core, processed and post_process or post_processing.choose(self.call))
  if not self.quiet then overlay.statistics(self.window, self.world:stats(), 1 / self.frame_seconds) end
  overlay.errors(self.window, errors)
  self.window:present()
end

local function run(call, host)
  local window, reason = host.open_window(call[1] .. " - mote", call.size.width, call.size.height)
  if not window then error("mote run: " .. tostring(reason), 0) end
  local world
  world = mote.world {
    seed = call.seed,
    watch = true,
    on_reload = function(path)
      io.stderr:write("reloaded ", path, "\n")
      show_warnings(world)
    end,
  }
  modding.load(world, call, call[1])
  local show = put_on_show(world, call[1], call.size)
  show_warnings(world)
  local viewer = setmetatable({
    call = call,
    window = window,
    world = world,
    show = show,
    orbit = Orbit.new(),
    finished_for = 0,
    frame_seconds = 1 / 60,
  }, Viewer)

  local frames, last = 0, mote.clock() - 1 / 60
  while frames < (call.frames or math.huge) and viewer:take_input() do
    window:sleep(last + SHORTEST_FRAME - mote.clock())
    local now = mote.clock()
    local dt = now - last
    frames, last, viewer.frame_seconds = frames + 1, now, viewer.frame_seconds + (dt - viewer.frame_seconds) / 16
    viewer:fit_window()
    world:update(dt)
    viewer:replay(dt)
    viewer:draw()
  end
  return 0
end

---@type mote.Command
return {
  summary = "show an effect or scene in a window, and reload it whenever it is saved",
  operands = "FILE [OPTIONS]",
  least = 1,
  most = 1,
  options = {
    Usage.SIZE,
    Usage.SEED,
    modding.MODS,
    modding.MOUNT,
    picture_flags.BLOOM,
    picture_flags.EXPOSURE,
    picture_flags.TONE_MAP,
    { flag = "--frames", value = "N", read = Usage.integer(1), help = "quit after this many frames" },
  },
  notes = NOTES,
  run = run,
}
