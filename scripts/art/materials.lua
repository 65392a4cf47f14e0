--- Draws the picture under each example of docs/materials.md: mote script scripts/art/materials.lua [NAME]
local mote = require "mote"

local WIDTH, HEIGHT, MOMENTS = 260, 200, { 0.6, 1.4, 2.2 }
local CAMERA = mote.camera { position = { 0, 2, 3.6 }, target = { 0, 0.7, 0 } }

--- `io` looks for a relative path in the working folder, and images look beside this script.
local PAGE, PICTURE = (arg[0]:match "^.*[/\\]" or "") .. "../../docs/materials.md", "../../docs/images/materials/%s.png"

--- Hazes and decals need something to show on.
---@param world mote.World
---@param name string
local function set_stage(world, name)
  world:prop { shape = "plane", size = 100, color = "#34363c" }
  world:light { kind = "ambient", color = "#b0c4e8", ground_color = "#807468", intensity = 0.4 }
  world:light { kind = "directional", direction = { -1, -1.2, -0.9 }, color = "#fff0d8", shadows = true }
  if name == "decals" then
    world:prop { shape = "sphere", radius = 0.7, position = { 0.8, -0.1, 0.2 }, color = "#50545c" }
  end
  for post = -5, name == "distortion" and 5 or -6 do
    world:prop { shape = "box", size = { 0.15, 2, 0.15 }, position = { 0.4 * post, 1, -1 }, color = "#e0d0b0" }
  end
end

---@param name string
---@param code string
local function draw(name, code)
  local world, strip = mote.world { seed = 1 }, mote.image { width = WIDTH * #MOMENTS, height = HEIGHT }
  local file = os.tmpname()
  do
    local written <close> = assert(io.open(file, "wb"))
    assert(written:write(code))
  end
  set_stage(world, name)
  world:spawn(file)
  os.remove(file)
  for index, moment in ipairs(MOMENTS) do
    world:advance(moment - (MOMENTS[index - 1] or 0))
    local options = { width = WIDTH, height = HEIGHT, camera = CAMERA, background = "#14161c" }
    options.bloom, options.tone_map = true, true
    strip:paste(world:capture(options), WIDTH * (index - 1), 0)
  end
  assert(#world:errors() == 0, name .. " has errors")
  world:destroy()
  strip:save(PICTURE:format(name))
end

local page <close> = assert(io.open(PAGE, "rb"))
for code, name in page:read("a"):gmatch("```lua\n(.-)```\n\n!%b[]%(images/materials/(%l+)%.png%)") do
  if (... or name) == name then draw(name, code) end
end
