--- `mote run`: a window, an orbit camera, and hot reload.
local Playback = require("bindings.viewer.playback")
local Usage = require("bindings.cli.usage")
local modding = require("bindings.cli.modding")
local mote = require("mote")
local overlay = require("bindings.viewer.overlay")
local picture_flags = require("bindings.cli.picture_flags")
local put_on_show = require("bindings.viewer.show")
local show_warnings = require("bindings.cli.warnings")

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

local SHORTEST_FRAME = 1 / 250

local NOTES = [[
Drag to orbit, drag with another button to pan, and turn the wheel to zoom, unless a scene has `on_mouse`.
For an effect, Space pauses and R restarts. F1 hides the statistics, and Escape quits.
]]

---@class mote.Viewer
---@field window mote.Window
---@field playback mote.Playback
---@field quiet? boolean whether the statistics are hidden
---@field frame_seconds number smoothed
local Viewer = {}
Viewer.__index = Viewer

function Viewer:key(key, down)
  if down and key == "f1" then self.quiet = not self.quiet end
  self.playback:key(key, down)
  if not (down and self.playback:effect()) then return end
  if key == "r" then self.playback:effect():restart() end
  if key == "space" then self.playback:set_paused(not self.playback.paused) end
end

function Viewer:mouse(event)
  self.playback:mouse(event, (select(2, self.window:size())))
end

---@return boolean open
function Viewer:take_input()
  for kind, detail, down in self.window.poll, self.window do
    if kind == "quit" or kind == "key" and detail == "escape" then return false end
    if kind ~= "text" then self[kind](self, detail, down) end
  end
  return true
end

function Viewer:draw()
  local post_process, errors = self.playback:draw()
  self.window:show(self.playback.target._core, post_process)
  if not self.quiet then overlay.statistics(self.window, self.playback.world:stats(), 1 / self.frame_seconds) end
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
  local viewer =
    setmetatable({ window = window, playback = Playback.new(world, show, call), frame_seconds = 1 / 60 }, Viewer)

  local frames, last = 0, mote.clock() - 1 / 60
  while frames < (call.frames or math.huge) and viewer:take_input() do
    window:sleep(last + SHORTEST_FRAME - mote.clock())
    local now = mote.clock()
    local dt = now - last
    frames, last, viewer.frame_seconds = frames + 1, now, viewer.frame_seconds + (dt - viewer.frame_seconds) / 16
    viewer.playback:resize(window:size())
    viewer.playback:update(dt)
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
