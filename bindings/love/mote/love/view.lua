--- Turns the transform, canvas and scissor of love.graphics into a camera and a surface.
local here = (...):match("^(.*)%.")
local context = require(here .. ".context") ---@module "mote.love.context"

local ffi = require("ffi")

local view = {}

--- In LÖVE's units: the eye is this far in front of z = 0, and sees this far ahead and behind.
local EYE, REACH = 1000, 10000

--- LÖVE gives only points, in 32-bit floats. Those this far apart give the transform to all of its digits.
local FAR_APART = 2 ^ 20

local view_matrix, projection = ffi.new("float[16]"), ffi.new("float[16]")
view_matrix[14], view_matrix[15], projection[10], projection[15] = -EYE, 1, -1 / REACH, 1
local camera = ffi.new("MoteCameraDesc", { view = view_matrix, projection = projection })
local surface = ffi.new("MoteSurfaceDesc") --[[@as any]]

local function axis(x, y, origin_x, origin_y)
  x, y = love.graphics.transformPoint(x * FAR_APART, y * FAR_APART)
  return (x - origin_x) / FAR_APART, (y - origin_y) / FAR_APART
end

--- mote mirrors its sprites only with the projection, so a mirror is moved there from the view.
---@return number? sign_x nil if the transform leaves no area
---@return number? sign_y
local function set_view(meter)
  local x, y = love.graphics.transformPoint(0, 0)
  local xx, xy = axis(1, 0, x, y)
  local yx, yy = axis(0, 1, x, y)
  local area = xx * yy - xy * yx
  if area == 0 then return nil end
  local sign_x, sign_y = area < 0 and xx < 0 and -1 or 1, area < 0 and xx >= 0 and -1 or 1
  local across, down = meter or 1, meter and -meter or 1
  if meter then sign_y = -sign_y end
  view_matrix[0], view_matrix[4], view_matrix[12] = xx * across * sign_x, yx * down * sign_x, x * sign_x
  view_matrix[1], view_matrix[5], view_matrix[13] = xy * across * sign_y, yy * down * sign_y, y * sign_y
  view_matrix[10], camera.y_down = across, not meter
  return sign_x, sign_y
end

--- How far the eye is from z = 0, in a world's own units.
---@param meter number?
---@return number
function view.eye_distance(meter)
  return EYE / (meter or 1)
end

local function current_canvas()
  local canvas = love.graphics.getCanvas() --[[@as any]]
  return type(canvas) == "table" and canvas[1][1] or canvas
end

--- The scissor becomes the viewport.
local function set_surface(width, height)
  local left, bottom, right, top = 0, 0, width, height
  if love.graphics.getScissor() then
    local x, y, across, up = context.scissor()
    left, bottom, right, top = math.max(x, 0), math.max(y, 0), math.min(x + across, width), math.min(y + up, height)
  end
  surface.x, surface.y, surface.width, surface.height = left, bottom, right - left, top - bottom
  surface.encoding = love.graphics.isGammaCorrect() and "linear" or "srgb"
end

--- What it gives lasts until the next call.
---@param meter number? LÖVE's units in a metre, for a world whose Y points up
---@return ffi.cdata*? camera nil if nothing can show
---@return ffi.cdata*? surface
function view.current(meter)
  local width, height = context.size()
  set_surface(width, height)
  local sign_x, sign_y = set_view(meter)
  if not sign_x or surface.width <= 0 or surface.height <= 0 then return nil end

  -- A canvas is stored top row first, and the window bottom row first.
  local canvas = current_canvas()
  local density = canvas and canvas:getDPIScale() or width / love.graphics.getWidth()
  local top, down = canvas and 0 or height, canvas and 1 or -1
  projection[0] = 2 * density / surface.width * sign_x
  projection[5] = 2 * density / surface.height * down * sign_y
  projection[12] = -2 * surface.x / surface.width - 1
  projection[13] = 2 * (top - surface.y) / surface.height - 1
  return camera, surface
end

return view
