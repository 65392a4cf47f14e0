-- Draws one view in each way that a pixel can be shaded. The eye is 16 m from the origin along +Z, and at the origin a
-- metre is 16 pixels.
local canvas = require("spec.support.canvas")
local host = require("host_gl")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local surfaces = {}

local SIDE, GL_NO_ERROR = 256, 0

local CAMERA = mote.camera { position = { 0, 0, 16 }, fov = 2 * math.atan(0.5), near = 1, far = 100 }

local REVERSED = mote.camera.matrices {
  view = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -16, 1 },
  projection = { 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0 },
  reversed_z = true,
  zero_to_one = true,
}

local function pixel_of(metres)
  return math.floor(SIDE / 2 + 16 * metres)
end

local function capture(world)
  local image = world:capture { width = SIDE, height = SIDE, camera = CAMERA }
  return function(x, y)
    return canvas.linear((image:pixel(pixel_of(x), SIDE - 1 - pixel_of(y))))
  end
end

local function draw_to_host(world)
  host.bind(SIDE, "rgba16f", 4, 0)
  world:draw(REVERSED)
  local reds = host.reds()
  assert(host.release() == GL_NO_ERROR, "the draw left an OpenGL error")
  return function(x, y)
    return reds[pixel_of(y) * SIDE + pixel_of(x) + 1]
  end
end

-- `draw(world)` gives `red(x, y)`: the linear red of the pixel whose lower left corner shows that point of the XY plane.
surfaces.ALL = {
  { name = "by the rasterizer", splat_limit = 0, draw = capture },
  { name = "in tiles", splat_limit = 64, draw = capture },
  { name = "in a host's framebuffer with MSAA and reversed Z", splat_limit = 0, draw = draw_to_host },
}

-- Each is a white square from -4 to 4 in the XY plane, once it is a second old. Its uv runs from its left to its right.
surfaces.FORMS = {
  sprite = { bursts = { { count = 1 } } },
  mesh = { bursts = { { count = 1 } }, mesh = mote.mesh.quad {}, align = "fixed", blend = "alpha", lit = false },
  trail = {
    bursts = { { count = 1 } },
    offset = { 4, 0, 0 },
    velocity = { -8, 0, 0 },
    trail = { length = 1, head = false },
  },
  ribbon = { name = "ribbon", ribbon = true },
}

-- An emitter of one of those forms, which lives for 4 s.
function surfaces.square(form, fields)
  local emitter = test_worlds.with(test_worlds.with(surfaces.FORMS[form], { lifetime = 4, size = 8 }), fields)
  if not (emitter.mesh or emitter.texture) then emitter.sprite = emitter.sprite or "square" end
  if emitter.trail then
    emitter.trail, emitter.texture = test_worlds.with(emitter.trail, { texture = emitter.texture }), nil
  end
  return emitter
end

-- A solid square that faces the eye, and fills the view unless it is given a size.
function surfaces.wall(fields)
  return surfaces.square("sprite", test_worlds.with({ blend = "cutout", size = 40 }, fields))
end

-- A world whose one instance is a second old.
function surfaces.world(surface, emitters, effect_fields)
  local world = test_worlds.world { splat_limit = surface.splat_limit }
  local fx = world:spawn(mote.effect(test_worlds.with({ emitters = emitters }, effect_fields)))
  for _, emitter in ipairs(emitters) do
    for _, x in ipairs(emitter.name == "ribbon" and { 4, -4 } or {}) do
      fx:emitter("ribbon"):emit(1, { position = { x, 0, 0 } })
    end
  end
  test_worlds.run(world, 1, 30)
  return world, fx
end

function surfaces.draw(surface, emitters)
  return surface.draw((surfaces.world(surface, emitters)))
end

-- `expected` has the linear red at x = -3, -1, 1 and 3, which are the middles of a square's quarters.
function surfaces.assert_quarters(expected, red, y)
  for index, light in ipairs(expected) do
    local actual = red(2 * index - 5, y or 0)
    if actual ~= actual or math.abs(actual - light) > 0.012 then
      error(("quarter %d has a red of %.4f, not %.4f"):format(index, actual, light), 2)
    end
  end
end

-- A grey texture with one of these bytes in each column.
function surfaces.columns(...)
  local bytes = { ... }
  return canvas.texture(#bytes, #bytes, function(x)
    return bytes[x + 1], bytes[x + 1], bytes[x + 1], 255
  end)
end

return surfaces
