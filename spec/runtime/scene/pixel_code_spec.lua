local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local snippets = require("spec.support.snippets")
local test_worlds = require("spec.support.test_worlds")

local SIDE = 16

local ABOVE = [[local RAMP = mote.gradient { "#200000", "#ff00ff", ease = "out" }
  local GRID = mote.field { resolution = { 3, 3 }, fill = function(x, y) return x * y end }]]

-- Every pixel of a sprite that fills the picture is what the function gives in the Lua VM, laid over black.
local function assert_agrees(body, fields, tolerance)
  local pixel = snippets.load(ABOVE .. " return function(p, px, env) " .. body .. "\nend")
  local emitter = canvas.square(test_worlds.with({ size = SIDE, color = "#ff8040", pixel = pixel }, fields))
  local camera = mote.camera { position = { 0, 0, 100 }, height = SIDE }
  local image = canvas.draw({ emitter }, nil, { width = SIDE, height = SIDE, camera = camera })
  local p = mote.particle { color = emitter.color, size = SIDE }
  for x, y in canvas.pixels(image) do
    local px = mote.pixel {
      uv = mote.vec2(x + 0.5, y + 0.5) / SIDE,
      screen = { x + 0.5, y + 0.5 },
      position = { x + 0.5 - SIDE / 2, SIDE / 2 - y - 0.5 },
      color = emitter.color,
      textures = emitter.textures,
    }
    local given, intensity = pixel(p, px, mote.env { camera = { 0, 0, 100 } })
    local color, bytes = mote.color(given or "#000000"), {}
    for channel = 1, 3 do
      bytes[channel] = canvas.byte(canvas.linear(255 * color[channel]) * color.a * (intensity or 1))
    end
    canvas.assert_pixel(bytes, image, x, y, tolerance)
  end
end

describe("`pixel` draws what it gives in the Lua VM", function()
  it("from returns in branches, loops and helpers", function()
    assert_agrees [[
      local x, y = math.floor(px.screen.x), math.floor(px.screen.y)
      local function faded() if x % 2 == 0 then return px.color * vec4(1, 1, 1, 0.5), 1.5 end end
      if y == 0 then return nil elseif y == 1 then return x > 7 and p.color, x > 11 and 0.25 end
      if y == 2 then return faded() end
      for i = 3, 6 do
        for j = 0, 9 do
          if y == i and x == j then return { i / 8, j / 10, 0 }, 0.5 end
          if y == i and x == j + 10 then return end
        end
      end
      if y == 7 then return vec3(px.position.x / 16 + 0.5, -px.position.y / 16 + 0.5, env.camera.z / 200) end
      local color = px.color
      color.b = px.uv.x
      if y < 14 then return px.color end]]
  end)

  it("from fields, curves, long integers, the time and the emitter's frame", function()
    assert_agrees [[
      local at = env.to_local(px.position) / 16 + 0.5
      local wide = (math.floor(px.screen.x) * 0x9e3779b97f4a7c15) // 1000003 % 7
      local color = RAMP:sample(GRID:sample(at.x, at.y))
      color.g = wide / 7 + math.sin(env.time) + env.rotations.any.x + p.rotation.y + (p.scale.x - 1)
      return color]]
  end)

  it("from textures, which repeat", function()
    math.randomseed(1)
    local function noise(side, least_alpha)
      return canvas.texture(side, 3, function()
        return math.random(0, 255), math.random(0, 255), math.random(0, 255), math.random(least_alpha, 255)
      end)
    end
    local body = [[
      local function read(name) return px:sample(name, px.uv * 1.5 - vec2(0.4, 2.2)) end
      if px.uv.y < 0.5 then return read("solid") end
      return read("misty")]]
    -- A GPU blends texels with weights of 8 bits.
    assert_agrees(body, { textures = { solid = noise(4, 255), misty = noise(5, 60) } }, 3)
  end)
end)

describe("math.random, in `pixel`,", function()
  it("differs for each pixel, and repeats in each draw", function()
    local function pixel()
      return mote.color(math.random() < 0.25 and 1 or 0, 0, 0)
    end
    local world = canvas.world { canvas.square { size = canvas.SIDE, pixel = pixel } }
    local first = canvas.capture(world)
    -- Four standard deviations of the binomial distribution.
    assert.near(1024, (canvas.light(first)), 4 * math.sqrt(4096 * 0.25 * 0.75))
    assert.equal(0, (canvas.difference(first, canvas.capture(world))))
  end)
end)

describe("a reload of `pixel`", function()
  local game

  local function text(body, above)
    return Game.script(
      (above or "")
        .. " return mote.effect { emitters = { { "
        .. Game.SQUARE
        .. "pixel = function(p, px)\n"
        .. body
        .. "\nend } } }"
    )
  end

  before_each(function()
    game = Game.new()
    game:spawn(
      "paint.lua",
      text("return mote.color(SHADE:sample(p.id + 0.5), 0, 1)", "local SHADE = mote.curve { 0, 0.4 }")
    )
    game.world:update(0)
    assert.same({ 51, 0, 255 }, game:middle())
  end)

  it("compiles nothing for a number or a key", function()
    local compiles = game.world:stats().shader_compiles
    game:edit(
      "paint.lua",
      text("return mote.color(SHADE:sample(p.id + 1), 0.2, 0)", "local SHADE = mote.curve { 1, 0.8 }")
    )
    assert.same({ 204, 51, 0 }, game:middle())
    assert.equal(compiles, game.world:stats().shader_compiles)
  end)

  it("applies new code to the living, and its removal too", function()
    game:edit("paint.lua", text("return px.color * mote.vec4(0, 1, 0, 1)"))
    assert.same({ 0, 255, 0 }, game:middle())
    game:edit("paint.lua", Game.emitter(Game.SQUARE))
    assert.same({ 255, 255, 255 }, game:middle())
  end)

  it("is refused for a wrong type or an unknown texture, and the last good one draws on", function()
    for body, words in pairs {
      ["if p.age > 1 then return px.color end\nreturn p.age -- here"] = "cannot return a number as the colour",
      ['return px:sample("noise", px.uv) -- here'] = 'there is no texture named "noise"',
    } do
      game:save("paint.lua", text(body))
      game:assert_error("paint.lua", words)
      assert.same({ 51, 0, 255 }, game:middle())
    end
  end)

  it("draws nothing where Lua would raise, and names the line", function()
    game:edit("paint.lua", text("local n = 1 // p.id -- here\nreturn mote.color(n, 1, 1)"))
    assert.same({ 0, 0, 0 }, game:middle())
    game:run(3 / 60)
    game:assert_error("paint.lua", "pixel: attempt to perform 'n//0'")
  end)
end)

describe("a mod's `pixel`", function()
  local game

  local function patch(body)
    game = Modded.new()
    game:write("base/fire.lua", Game.emitter(Game.SQUARE))
    game:on_load(
      "paint",
      'mod:patch("base:fire", function(def) def.emitters[1].pixel = function(p, px)\n' .. body .. "\nend end)"
    )
    game:load()
    game.world:spawn("base:fire")
    game.world:update(0)
  end

  it("draws", function()
    patch("return mote.hsv(1 / 3, 1, px.color.r)")
    assert.same({ 0, 255, 0 }, game:middle())
    game:assert_on("paint")
  end)

  it("is refused if it might never end, and the game's effect draws as it did", function()
    patch("while true do end -- here")
    game:assert_off("paint", "`while` might never end")
    assert.same({ 255, 255, 255 }, game:middle())
  end)

  it("is stopped at the cap on loops, at its line #long_loops", function()
    patch("local x = 0\nfor _ = 1, px.depth_gap do x = x + px.uv.x end -- here\nreturn mote.color(x, 1, 1)")
    assert.same({ 0, 0, 0 }, game:middle())
    game:run(3 / 60)
    game:assert_error("mods/paint/mod.lua", "passes in all, and this one goes past that")
  end)

  it("has fewer passes if each is long", function()
    -- Each pass has two noises and a few other operations, so 256 of them fit in 65,536 operations, and 512 do not.
    local body = [[local x = 0
      for i = 1, 256 + p.id do x = x + mote.math.noise(i) * mote.math.noise(px.uv.x) end -- here
      return mote.color(1, 0, x * 1e-9)]]
    patch(body)
    assert.same({ 255, 0, 0 }, game:middle())
    patch((body:gsub("256", "257")))
    assert.same({ 0, 0, 0 }, game:middle())
    game:run(3 / 60)
    game:assert_error("mods/paint/mod.lua", "may make 256 passes in all")
  end)

  it("is refused if its constant bounds are too much work, though the game's own is not", function()
    local body = "local x = 0; for i = 1, 1000 do x = x + mote.math.noise(i) end return mote.color(x, 0, 0)"
    patch(body)
    assert.matches("operations for each pixel, and the most for a mod is 65536", game:entry("paint").error, 1, true)
    assert.is_table(mote.effect { emitters = { { pixel = snippets.load("return function() " .. body .. " end") } } })
  end)
end)
