--- Makes docs/gallery.md, its pictures and the README's sheet: mote script scripts/art/gallery.lua [NAME... | --page]
--- With names it draws only those again, and with --page it only brings the page's text up to date.
local mote = require "mote"
local page = require "gallery.page"
local shots = require "gallery.shots"
local stages = require "gallery.stages"

local WIDTH, HEIGHT, COLUMNS = 320, 240, 6

--- Images look for a relative path beside this script, and `io` in the working folder.
local PICTURE, SHEET = "../../docs/images/gallery/%s.png", "../../docs/images/gallery.png"
local SCRIPTS = (arg[0]:match "^.*[/\\]" or "") .. "../"

---@param shot art.Shot
---@return mote.Image
local function take(shot)
  local world, width, height = mote.world { seed = 1 }, WIDTH * (shot.span or 1), HEIGHT * (shot.span or 1)
  local scene = shot.is_scene and world:play(("../scenes/%s.lua"):format(shot.name), { width = width, height = height })
  local fx = scene and world:instances()[1] or not scene and world:spawn(("../effects/%s.lua"):format(shot.name))
  for name, value in pairs(shot.params or {}) do
    assert(fx):set(name, value)
  end
  if shot.ground then stages.sunlit(world, shot.ground) end
  if fx and shot.stage then shot.stage(world, fx) end
  world:advance(shot.time)
  local own = scene or {}
  local picture = world:capture {
    width = width,
    height = height,
    camera = own.camera or mote.camera { position = shot.eye, target = shot.target },
    background = shot.background,
    bloom = own.bloom == nil or own.bloom,
    exposure = own.exposure,
    tone_map = own.tone_map == nil or own.tone_map,
  }
  assert(#world:errors() == 0, shot.name .. " has errors")
  world:destroy()
  return picture
end

--- A third of the levels look the same, and make a much smaller file.
---@param picture mote.Image
---@return mote.Image
local function coarsen(picture)
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      local r, g, b = picture:pixel(x, y)
      picture:set_pixel(x, y, (r + 1) // 3 * 3, (g + 1) // 3 * 3, (b + 1) // 3 * 3)
    end
  end
  return picture
end

--- Takes the first square of free cells, and gives its column and row.
---@param taken table<integer, true>
---@param span integer
---@return integer, integer
local function take_cells(taken, span)
  local first, cells = -1, {}
  repeat
    first = first + 1
    local fits = first % COLUMNS + span <= COLUMNS
    for index = 0, span * span - 1 do
      cells[index + 1] = first + index % span + index // span * COLUMNS
      fits = fits and not taken[cells[index + 1]]
    end
  until fits
  for _, cell in ipairs(cells) do
    taken[cell] = true
  end
  return first % COLUMNS, first // COLUMNS
end

local function save_sheet()
  local taken, places, rows = {}, {}, 0
  for index, shot in ipairs(shots) do
    local column, row = take_cells(taken, shot.span or 1)
    places[index], rows = { column * WIDTH, row * HEIGHT }, math.max(rows, row + (shot.span or 1))
  end
  local sheet = mote.image { width = WIDTH * COLUMNS, height = HEIGHT * rows }
  for index, shot in ipairs(shots) do
    sheet:paste(mote.image(PICTURE:format(shot.name)), table.unpack(places[index]))
  end
  sheet:save(SHEET)
end

---@param names string[]
---@return art.Shot[]
local function named(names)
  local by_name, chosen = {}, {}
  for _, shot in ipairs(shots) do
    by_name[shot.name] = shot
  end
  for index, name in ipairs(names) do
    chosen[index] = by_name[name] or error("gallery/shots.lua has no row for " .. name, 0)
  end
  return chosen
end

if ... ~= "--page" then
  for _, shot in ipairs(... and named { ... } or shots) do
    print(shot.name)
    coarsen(take(shot)):save(PICTURE:format(shot.name))
  end
  save_sheet()
end

local text = page(shots, SCRIPTS)
local file <close> = assert(io.open(SCRIPTS .. "../docs/gallery.md", "wb"))
assert(file:write(text))
