-- An endless mine. Drag or use the arrow keys to scroll, and turn the wheel to zoom.
-- R, G and D make rock, gold and diamond more common, or with Shift more rare.
local mote = require "mote"

local SMALLEST, LARGEST = 4, 256 -- pixels across a tile
local DRIFT, SCROLL = mote.vec2(36, 14), 700 -- pixels a second
local CHANCE_KEYS = { r = "rock", g = "gold", d = "diamond" }

local function axis(scene, less, more)
  return (scene:key_down(more) and 1 or 0) - (scene:key_down(less) and 1 or 0)
end

-- The camera stays still, and the map is told which cells to show.
local function show(scene)
  local view, map = scene.state.view, scene.state.map
  local columns, rows = scene.width // view.zoom + 2, scene.height // view.zoom + 2
  -- A param is a 32-bit float, so a far place goes in two parts.
  local chunk = mote.vec2(view.corner.x // 256, view.corner.y // 256) * 256
  map:set("chunk", chunk)
  map:set("corner", view.corner - chunk)
  map:set("zoom", view.zoom)
  map:set("columns", columns)
  map:set("count", columns * rows)
  scene.camera = mote.camera.pixels(scene.width, scene.height)
end

return mote.scene {
  on_start = function(scene)
    -- `corner` is the place at the window's top left, in cells.
    scene.state.view = { corner = mote.vec2(0, 0), zoom = math.max(scene.height / 11, 32), drifting = true }
    scene.state.map = scene.world:spawn "tilemap/tiles.lua"
    show(scene)
  end,

  on_reload = show,

  on_update = function(scene, dt)
    local view = scene.state.view
    local velocity = view.drifting and DRIFT
      or mote.vec2(axis(scene, "left", "right"), axis(scene, "up", "down")) * SCROLL
    view.corner = view.corner + velocity * dt / view.zoom
    show(scene)
  end,

  on_mouse = function(scene, mouse)
    local view, pointer = scene.state.view, mote.vec2(mouse.x, mouse.y)
    if mouse.button or mouse.wheel ~= 0 then view.drifting = false end
    if mouse.button then view.held = mouse.down and view.corner + pointer / view.zoom end
    if view.held or mouse.wheel ~= 0 then
      local pinned = view.held or view.corner + pointer / view.zoom
      view.zoom = mote.math.clamp(view.zoom * 1.15 ^ mouse.wheel, SMALLEST, LARGEST)
      view.corner = pinned - pointer / view.zoom
    end
  end,

  on_key = function(scene, key, down)
    local map, kind = scene.state.map, CHANCE_KEYS[key]
    scene.state.view.drifting = false
    if kind and down then
      local rarer = scene:key_down "left shift" or scene:key_down "right shift"
      map:set(kind, mote.math.clamp(map:get(kind) * (rarer and 0.8 or 1.25), 0.001, 1))
    end
  end,
}
