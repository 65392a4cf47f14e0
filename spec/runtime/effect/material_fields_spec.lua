local mote = require("mote")

local function white() end

local nine, seventeen = {}, {}
for index = 1, 17 do
  nine["t" .. math.min(index, 9)], seventeen[index] = "a.png", "#ffffff"
end

describe("a material's fields", function()
  for _, case in ipairs {
    { { uv_scroll = { 1, 0 } }, "`uv_scroll` needs a texture or a normal map" },
    { { mask = {} }, "mask.texture is missing" },
    { { erode = { amount = 2 } }, "erode.amount must be at most 1" },
    { { textures = { noise = "a.png" } }, "`textures` is for `pixel`" },
    { { textures = { "a.png" }, pixel = white }, "textures need names" },
    { { textures = nine, pixel = white }, "there are 9 textures, and the most is 8" },
    { { color_ramp = mote.gradient(seventeen) }, "a ramp has at most 16 keys" },
    { { specular = 1, lit = false }, "`specular` needs lit = true" },
    { { shininess = 9 }, "`shininess` needs `specular`" },
    { { distortion = 0.1 }, '`distortion` needs blend = "distort"' },
    { { blend = "distort", lit = true }, '`lit` cannot go with blend = "distort"' },
    { { decal = true, trail = true }, "`decal` cannot go with `trail`" },
    { { decal = true, align = "ground" }, '`decal` needs align = "fixed"' },
    { { decal = true, blend = "cutout" }, "no depth of its own" },
    { { flare = true, erode = true }, "`flare` has no material" },
    { { ribbon = true, two_sided = false }, "a ribbon always shows both of its sides" },
  } do
    it("refuse with: " .. case[2], function()
      local ok, failure = pcall(mote.effect, { emitters = { case[1] } })
      assert.is_false(ok)
      assert.matches("material_fields_spec.lua:%d+:", tostring(failure))
      assert.matches(case[2], tostring(failure), 1, true)
    end)
  end

  it("name a texture that cannot be read", function()
    local world = require("spec.support.test_worlds").world()
    for _, emitter in ipairs {
      { mask = { texture = "lost.png" } },
      { erode = { texture = "lost.png" } },
      { textures = { noise = "lost.png" }, pixel = function() end },
    } do
      assert.error_matches(function()
        world:spawn(mote.effect { emitters = { emitter } })
      end, 'emitter 1: texture ".*lost.png" cannot be read')
    end
  end)
end)
