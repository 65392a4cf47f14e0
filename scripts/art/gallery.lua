--- Renders the README's sheet of the stock effects: mote script scripts/art/gallery.lua [PNG]
local mote = require "mote"

local WIDTH, HEIGHT, COLUMNS = 400, 300, 3

---@class art.Shot
---@field effect? string its name
---@field time number
---@field eye? number[]
---@field target? number[]
---@field background string

--- The one with no effect is the ship, which has a camera of its own.
---@type art.Shot[]
local SHOTS = {
  { effect = "campfire", time = 3, eye = { 0, 0.95, 1.9 }, target = { 0, 0.55, 0 }, background = "#0b0a0e" },
  { effect = "explosion", time = 0.52, eye = { 0, 2.4, 10 }, target = { 0, 2, 0 }, background = "#14161c" },
  { effect = "magic", time = 2, eye = { 0, 1.2, 3.1 }, target = { 0, 1.2, 0 }, background = "#090714" },
  { effect = "fountain", time = 2, eye = { 0, 1.9, 5.4 }, target = { 0, 1.1, 0 }, background = "#12222e" },
  { time = 4, background = "#04050c" },
  { effect = "sparks", time = 2, eye = { 0, 0.3, 2 }, target = { 0, 0.05, 0 }, background = "#0c0b0c" },
  { effect = "rain", time = 2, eye = { 0, 1.5, 6 }, target = { 0, 0.9, 0 }, background = "#141b24" },
  { effect = "smoke", time = 2, eye = { 0.6, 2, 7.2 }, target = { 0.6, 2.5, 0 }, background = "#283a52" },
  { effect = "snow", time = 2, eye = { 0, 2, 6 }, target = { 0, 2.6, 0 }, background = "#1a2640" },
}

---@param shot art.Shot
---@return mote.Image
local function take(shot)
  local world, size = mote.world { seed = 1 }, { width = WIDTH, height = HEIGHT }
  local camera
  if shot.effect then
    world:spawn(("../effects/%s.lua"):format(shot.effect))
    camera = mote.camera { position = shot.eye, target = shot.target }
  else
    camera = world:play("../scenes/ship.lua", size).camera
  end
  world:advance(shot.time)
  local picture = world:capture { width = WIDTH, height = HEIGHT, camera = camera, background = shot.background }
  world:destroy()
  return picture
end

--- A third of the levels look the same, and make a much smaller file.
---@param byte integer
---@return integer
local function coarse(byte)
  return (byte + 1) // 3 * 3
end

local sheet = mote.image { width = WIDTH * COLUMNS, height = HEIGHT * #SHOTS // COLUMNS }
for index, shot in ipairs(SHOTS) do
  local picture, left, top = take(shot), (index - 1) % COLUMNS * WIDTH, (index - 1) // COLUMNS * HEIGHT
  for y = 0, HEIGHT - 1 do
    for x = 0, WIDTH - 1 do
      local r, g, b = picture:pixel(x, y)
      sheet:set_pixel(left + x, top + y, coarse(r), coarse(g), coarse(b))
    end
  end
end
sheet:save(... or "../../docs/images/gallery.png")
