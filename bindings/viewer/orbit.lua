--- Lets the mouse move a camera around its target: drag to turn, drag with another button to pan, wheel to zoom.
local camera = require("runtime.script.camera")
local mote = require("mote")
local vector = require("runtime.math.vector")

local RADIANS_PER_PIXEL, ZOOM_PER_NOTCH, STEEPEST = 0.006, 0.88, math.rad(89)
local NEAREST, FARTHEST = 1e-3, 1e7

---@class mote.Orbit
---@field private button? integer that is held
local Orbit = {}
Orbit.__index = Orbit

---@return mote.Orbit
function Orbit.new()
  return setmetatable({}, Orbit)
end

---@param view mote.Camera
---@param event table
---@param height number of the window
function Orbit:mouse(view, event, height)
  if event.button then self.button = event.down and event.button or nil end
  if event.wheel == 0 and not self.button then return end
  local target = mote.vec3(view.target)
  local away = mote.vec3(view.position) - target
  local distance = vector.length(away)
  local yaw, pitch = math.atan(away.x, away.z), math.asin(math.max(-1, math.min(away.y / distance, 1)))

  if self.button == 1 then
    yaw = yaw - event.dx * RADIANS_PER_PIXEL
    pitch = math.max(-STEEPEST, math.min(pitch + event.dy * RADIANS_PER_PIXEL, STEEPEST))
  elseif self.button then
    local axes = camera.view(view)
    local per_pixel = (axes.height or 2 * distance * math.tan(axes.fov / 2)) / height
    target = target + (axes.up * (axes.y_down and -event.dy or event.dy) - axes.right * event.dx) * per_pixel
  end

  local zoom = ZOOM_PER_NOTCH ^ event.wheel
  if view.height then
    view.height, view.width = view.height * zoom, view.width and view.width * zoom
  else
    distance = math.max(NEAREST, math.min(distance * zoom, FARTHEST))
  end
  view.target = target
  view.position = target
    + mote.vec3(math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)) * distance
end

return Orbit
