local assets = require("spec.support.assets")
local canvas = require("spec.support.canvas")
local foreign = require("spec.support.foreign")
local mote = require("mote")
local program = require("spec.support.program")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local SIDE = 64

describe("an imported sprite", function()
  local folder
  before_each(function()
    folder = scratch.folder()
    folder:write("sprite.png", foreign.WHITE)
  end)

  -- Gives a function that draws one new particle at an age, as the players do: on a plain surface.
  local function painter(format, keys, ...)
    local source =
      folder:write("in." .. format, foreign[format](test_worlds.with({ textureFileName = "sprite.png" }, keys)))
    local path, world = foreign.import(folder, source, ...), test_worlds.world()
    local target = mote.target { width = SIDE, height = SIDE, format = "rgba8" }
    local is_down = ... == "--y-down"
    local camera = is_down and mote.camera.pixels(SIDE, SIDE) or mote.camera { position = { 0, 0, 100 }, height = SIDE }
    return function(age, background)
      local fx = world:spawn(path, { position = is_down and { SIDE / 2, SIDE / 2 } or nil })
      fx:emitter(1):set_active(false)
      fx:emitter(1):emit(1)
      world:update(0)
      world:advance(age)
      target:clear(background or "#000000")
      world:draw(camera, target)
      fx:destroy()
      return target:image()
    end
  end

  local function width_of(picture)
    local width = 0
    for x = 0, SIDE - 1 do
      width = width + picture:pixel(x, SIDE // 2) / 255
    end
    return width
  end

  local function colors(name, r, g, b, a)
    return { [name .. "Red"] = r, [name .. "Green"] = g, [name .. "Blue"] = b, [name .. "Alpha"] = a }
  end

  -- Holds what `measure` finds in 200 pictures to what `rule` gives. Both give lists of numbers.
  local function assert_same_spread(paint, measure, rule, slack)
    math.randomseed(1)
    local function draw(value, variance)
      return value + variance * (2 * math.random() - 1)
    end
    local function tallies(count, f, argument)
      local all = {}
      for _ = 1, count do
        for index, value in ipairs(f(argument)) do
          all[index] = all[index] or foreign.tally()
          all[index].add(value)
        end
      end
      return all
    end
    local actual = tallies(200, function()
      return measure(paint(1))
    end)
    for index, expected in ipairs(tallies(5000, rule, draw)) do
      foreign.assert_alike(expected, actual[index], 0.17, slack, "number " .. index)
    end
  end

  local function clamp(value)
    return math.max(0, math.min(value, 1))
  end

  for _, format in ipairs { "pex", "plist" } do
    it(("of a .%s changes size and colour evenly"):format(format), function()
      assert.near(16, width_of(painter(format, { startParticleSize = 8, finishParticleSize = 40 })(0.5)), 1)
      local keys = test_worlds.with(colors("startColor", 1, 0, 0.2, 1), colors("finishColor", 0, 1, 0.6, 0.2))
      canvas.assert_pixel(
        { 0.75 * 0.8 * 255, 0.25 * 0.8 * 255, 0.3 * 0.8 * 255 },
        painter(format, keys)(0.5),
        32,
        32,
        2
      )
    end)

    it(("of a .%s draws each channel apart, and clamps as its player does"):format(format), function()
      local keys = test_worlds.with(colors("startColor", 0.5, 0.5, 1, 1), colors("startColorVariance", 0.5, 0.5, 2, 0))
      assert_same_spread(painter(format, test_worlds.with(keys, colors("finishColor", 0, 0, 0, 1))), function(picture)
        local r, g, b = picture:pixel(32, 32)
        return { r / 255, (r - g) / 255, b / 255 }
      end, function(draw)
        local r, g, b = draw(0.5, 0.5) / 2, draw(0.5, 0.5) / 2, draw(1, 2)
        return { r, r - g, format == "pex" and clamp(b / 2) or clamp(b) / 2 }
      end, 0.01)
    end)

    it(("of a .%s turns clockwise on the screen"):format(format), function()
      local dark, light = { 0, 0, 0, 0, 0, 0 }, { 0, 0, 0, 255, 255, 255 }
      folder:write("sprite.png", assets.png { width = 2, type = "rgb", light, dark })
      local turning = { rotationStart = 45, rotationEnd = 135, startParticleSize = 48, finishParticleSize = 48 }
      for _, keys in ipairs { turning, test_worlds.with(turning, { rotationStartVariance = 1 }) } do
        for _, flags in ipairs { {}, { "--y-down" } } do
          local picture = painter(format, keys, table.unpack(flags))(1)
          canvas.assert_pixel(255, picture, 52, 52, 30)
          canvas.assert_pixel(0, picture, 52, 12, 30)
          canvas.assert_pixel(0, picture, 12, 12, 30)
        end
      end
    end)
  end

  it("draws its two sizes apart, and keeps them from being negative", function()
    for _, start in ipairs { 25, 0 } do
      local keys = { startParticleSize = start, startParticleSizeVariance = 25 }
      keys.finishParticleSize, keys.finishParticleSizeVariance = 30, 25
      assert_same_spread(painter("plist", keys), function(picture)
        return { width_of(picture) }
      end, function(draw)
        return { (math.max(draw(start, 25), 0) + draw(30, 25)) / 2 }
      end, 0)
    end
  end)

  it("keeps its size in cocos2d where the last is -1", function()
    assert.near(16, width_of(painter("plist", { finishParticleSize = -1 })(1.5)), 0.1)
  end)

  it("blends by any pair of factors", function()
    local behind = { 0.2, 0.4, 0.8 }
    for _, alpha in ipairs { 1, 0.6 } do
      local color = { 0.6, 0.3, 0.1 }
      local keys =
        test_worlds.with(colors("startColor", 0.6, 0.3, 0.1, alpha), colors("finishColor", 0.6, 0.3, 0.1, alpha))
      for pair in ("770/1 770/771 1/771 772/771 770/772 1/1 1/769 774/771 774/0 0/769 775/768 770/773"):gmatch("%S+") do
        local source, destination = tonumber(pair:match("^%d+")), tonumber(pair:match("%d+$"))
        local expected = {}
        for channel, d in ipairs(behind) do
          local s = color[channel] * (pair == "1/771" and alpha or 1)
          local factors = { [0] = 0, 1 }
          table.move({ s, 1 - s, alpha, 1 - alpha, 1, 0, d, 1 - d }, 1, 8, 768, factors)
          expected[channel] = 255 * clamp(s * factors[source] + d * factors[destination])
        end
        keys.blendFuncSource, keys.blendFuncDestination = source, destination
        canvas.assert_pixel(expected, painter("plist", keys)(1, "#3366cc"), 32, 32, 2)
      end
    end
  end)

  it("is as bright as in the players, which premultiply its texture before they blend", function()
    local behind, texel, texel_alpha = 0.2, 0.8, 0.6
    folder:write("sprite.png", assets.png { width = 1, type = "grey_alpha", { 204, 153 } })
    for _, alpha in ipairs { 1, 0.5 } do
      for pair in ("770/1 770/771 1/771 1/1 772/771"):gmatch("%S+") do
        local source, destination = tonumber(pair:match("^%d+")), tonumber(pair:match("%d+$"))
        local s, a = texel * texel_alpha * (pair == "1/771" and alpha or 1), texel_alpha * alpha
        local factors = { [1] = 1, [770] = a, [771] = 1 - a, [772] = 1 }
        local keys = { startColorAlpha = alpha, finishColorAlpha = alpha }
        keys.blendFuncSource, keys.blendFuncDestination = source, destination
        local expected = 255 * (s * factors[source] + behind * factors[destination])
        canvas.assert_pixel(expected, painter("pex", keys)(1, "#333333"), 32, 32, 2)
      end
    end
  end)

  it("takes an embedded PNG or TIFF, whatever its name says, when no file is beside it", function()
    local pixels = string.char(200, 100, 50, 51, 1, 2, 3, 255)
    for _, picture in ipairs {
      assets.png { width = 1, type = "rgba", { 200, 100, 50, 51 }, { 1, 2, 3, 255 } },
      foreign.tiff(1, 2, pixels, 2),
      foreign.tiff(1, 2, string.char(40, 20, 10, 51, 1, 2, 3, 255), 1),
    } do
      for _, format in ipairs { "pex", "plist" } do
        local keys = { textureFileName = "gone.png", textureImageData = foreign.embedded(folder, picture) }
        keys.blendFuncSource = 1
        foreign.import(folder, folder:write("in." .. format, foreign[format](keys)))
        local image = mote.image(folder:path("out.png"))
        assert.same({ 200, 100, 50, 51 }, { image:pixel(0, 0) })
        assert.same({ 1, 2, 3, 255 }, { image:pixel(0, 1) })
        assert.equal(format == "pex", folder:read("out.lua"):find("aspect = 2,") ~= nil)
      end
    end
  end)

  it("is blended in sRGB by `mote render`, unless a flag asks for a grade", function()
    local keys = { maxParticles = 1, particleLifespan = 9, startColorAlpha = 0.5, finishColorAlpha = 0.5 }
    foreign.import(
      folder,
      folder:write("in.plist", foreign.plist(test_worlds.with(keys, { textureFileName = "sprite.png" })))
    )
    for flags, byte in pairs { [{}] = 127.5, [{ "--tone-map", "none", "--bloom", "0.01" }] = canvas.byte(0.5) } do
      local result = program.run(
        folder,
        { "render", "out.lua", "--time", "10", "--size", "32x32", "-o", "a.png", table.unpack(flags) }
      )
      assert.equal(0, result.status, result.err)
      canvas.assert_pixel(byte, mote.image(folder:path("a.png")), 16, 16, 1.5)
    end
  end)
end)
