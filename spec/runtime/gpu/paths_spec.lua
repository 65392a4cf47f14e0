local assets = require("spec.support.assets")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

-- The tolerance: no channel is more than one byte apart, but in this share of the lit pixels. Those are the pixels whose
-- centre is within the rasterizer's rounding (1/256 px) of a turned edge, or on the border between two texels.
local EXACT, AT_EDGES, AT_TEXEL_BORDERS = 0, 0.006, 0.03

-- And the light of the whole picture agrees to this share.
local TOTAL_LIGHT = 0.005

local BANDS = {
  { count = 4000, least = 0.2, most = 1.5 },
  { count = 1500, least = 1, most = 5 },
  { count = 150, least = 3, most = 24 },
  { count = 8, least = 20, most = 300 },
}

local CLOUD = canvas.square {
  blend = "add",
  bursts = { { count = mote.param "count" } },
  shape = mote.shape.box { size = 140 },
  size = mote.range(mote.param "least", mote.param "most"),
  color = mote.range("#ff4010", "#2080ffc0"),
  intensity = 0.5,
}

local TURNED = { angle = mote.range(0, 7), aspect = mote.range(0.5, 2), pivot = { 0.2, 0.1 } }

-- A picture for each band of sizes, and the dispatches of the last.
local function draw_bands(fields, splat_limit)
  local world, pictures, dispatches = test_worlds.world { splat_limit = splat_limit }, {}, nil
  local effect = mote.effect { params = BANDS[1], emitters = { test_worlds.with(CLOUD, fields) } }
  local camera = mote.camera { position = { 0, 0, 300 }, fov = 2 * math.atan(64 / 300) }
  for band, params in ipairs(BANDS) do
    local fx = world:spawn(effect, { seed = band, params = params })
    world:update(0.1)
    pictures[band], dispatches = world:capture { width = 128, height = 128, camera = camera }, world:stats().dispatches
    fx:destroy()
  end
  return pictures, dispatches
end

local function assert_paths_agree(fields, share)
  local quads, quad_dispatches = draw_bands(fields, 0)
  for _, limit in ipairs { 4, 256 } do
    local splats, dispatches = draw_bands(fields, limit)
    assert.is_true(dispatches > quad_dispatches, "nothing was splatted")
    for band, expected in ipairs(quads) do
      local _, apart, lit = canvas.difference(expected, splats[band])
      local said = ("splat_limit %d, band %d: %d of %d lit pixels differ"):format(limit, band, apart, lit)
      assert.is_true(lit > 2000 and apart <= share * lit, said)
      assert.near(1, canvas.light(splats[band]) / canvas.light(expected), TOTAL_LIGHT, said)
    end
  end
end

-- Its blue changes at every texel, which is the worst for a sampler.
local function chequered()
  return canvas.texture(32, 32, function(x, y)
    local radius = math.sqrt((x - 15.5) ^ 2 + (y - 15.5) ^ 2)
    return 8 * x, 8 * y, (x + y) % 2 * 255, math.floor(255 * math.max(0, 1 - radius / 16))
  end)
end

describe("splats and quads give the same picture #compute", function()
  for _, sprite in ipairs { "soft", "disc", "square", "triangle" } do
    it(("of an upright %s"):format(sprite), function()
      assert_paths_agree({ sprite = sprite }, EXACT)
    end)

    it(("of a turned %s"):format(sprite), function()
      assert_paths_agree(test_worlds.with(TURNED, { sprite = sprite }), AT_EDGES)
    end)
  end

  it("of a texture", function()
    assert_paths_agree({ texture = chequered() }, AT_EDGES)
  end)

  it("of a turned flipbook that crossfades", function()
    local fields = { atlas = { columns = 2 }, flipbook = { fps = mote.range(0, 20), crossfade = true } }
    assert_paths_agree(test_worlds.with(test_worlds.with(TURNED, fields), { texture = chequered() }), AT_EDGES)
  end)

  it("of a texture with no filter", function()
    assert_paths_agree({ texture = chequered(), filter = "nearest" }, AT_TEXEL_BORDERS)
  end)

  it("of a painted flame", function()
    assert_paths_agree(test_worlds.with(TURNED, { texture = assets.shared("images/flame_01.png", pending) }), AT_EDGES)
  end)

  it("with each sprite drawn once, on either side of each limit", function()
    for _, limit in ipairs { 1, 2.5, 4, 8, 256 } do
      local world = test_worlds.world { splat_limit = limit }
      local fields = canvas.square { blend = "add", intensity = 0.25, size = mote.param "size", offset = { 0.3, 0.3 } }
      local fx = world:spawn(mote.effect { params = { size = 1 }, emitters = { fields } })
      world:update(0)
      for _, size in ipairs { limit, limit + 0.01, limit + 1 / 32, 4, 4.01, 4 + 1 / 32 } do
        fx:set("size", size)
        canvas.assert_pixel(canvas.byte(0.25), canvas.capture(world), 32, 31, 2)
      end
    end
  end)

  it("of a sprite that is under the limit, but is drawn larger than it", function()
    for _, case in ipairs { { "square", 0.4, 0.5 }, { "disc", 1.2, 1.5 }, { "square", 4.02, 4.025 } } do
      local emitters = { canvas.square { blend = "add", sprite = case[1], size = case[2], size_unit = "pixels" } }
      local most, _, lit = canvas.difference(canvas.draw(emitters, 0), canvas.draw(emitters, case[3]))
      assert.is_true(lit > 0 and most <= 1, ("size %g with a limit of %g"):format(case[2], case[3]))
    end
  end)

  it("of a size that is a constant, which a node, a curve or an aspect takes past a limit", function()
    for _, limit in ipairs { 4, 16 } do
      for number, case in ipairs {
        { {}, { scale = 12 } },
        { { size_over_life = mote.curve { 12, 1 } } },
        { { aspect = 12 } },
        { { min_pixels = 24 } },
        { { min_pixels = 24 }, { scale = 0.1 } },
        { { min_pixels = 4, aspect = 6 } },
        { { size_over_life = mote.wave { amplitude = -12, phase = -math.pi / 2 } } },
      } do
        local fields = test_worlds.with({ blend = "add", size = 2, size_unit = "pixels" }, case[1])
        local world = canvas.world({ canvas.square(fields) }, limit, case[2])
        assert.equal(24, canvas.bounds(canvas.capture(world))[4], "case " .. number)
      end
    end
  end)
end)
