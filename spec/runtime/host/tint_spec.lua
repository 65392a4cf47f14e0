local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local surfaces = require("spec.support.surfaces")
local test_worlds = require("spec.support.test_worlds")

local linear = canvas.linear

local RASTERIZER = surfaces.ALL[1]

describe("a tint", function()
  for form in pairs(surfaces.FORMS) do
    for name, fields in pairs {
      ["a %s"] = { color = "#cc0000" },
      ["a %s with a ramp"] = { color_ramp = mote.gradient { { 0, "#cc0000" }, { 1, "#cc0000" } } },
      ["a %s whose `pixel` gives a colour of its own"] = {
        pixel = function()
          return mote.color(0.8, 0, 0, 1)
        end,
      },
    } do
      it("multiplies the colour and the alpha of " .. name:format(form), function()
        local world, fx = surfaces.world(RASTERIZER, { surfaces.square(form, fields) })
        fx:set_tint { 0.5, 1, 1, 0.75 }
        local light = linear(102) * 0.75
        surfaces.assert_quarters({ light, light, light, light }, RASTERIZER.draw(world))
      end)
    end
  end

  it("is each instance's own, on splats and stateless particles too, and nil takes it away", function()
    for _, stateless in ipairs { false, true } do
      local effect = mote.effect { emitters = { canvas.square { blend = "add", stateless = stateless, lifetime = 9 } } }
      local world = test_worlds.world { splat_limit = 256 }
      local red = world:spawn(effect, { tint = "#cc0000" })
      world:spawn(effect, { tint = "#0000ff80" })
      world:update(0)
      canvas.assert_light({ linear(204), 0, 128 / 255 }, canvas.capture(world))
      red:set_tint()
      canvas.assert_light(1, canvas.capture(world))
    end
  end)

  it("fades the light of a premultiplied particle too", function()
    local world = canvas.world({ canvas.square { blend = "premultiplied" } }, nil, { tint = { 1, 1, 1, 0.25 } })
    canvas.assert_light(0.25, canvas.capture(world))
  end)

  it("colours the light that particles give", function()
    local world = canvas.world({ canvas.square { light = { range = 3 } } }, nil, { tint = "#00ff00" })
    test_worlds.run(world, 0.2, 30)
    local color = world:particle_lights()[1].color
    assert.same({ 0, 0 }, { color.r, color.b })
    assert.near(1, color.g, 1e-6)
  end)

  it("multiplies those of nested effects, old and new, and comes back from a snapshot", function()
    local game = Game.new()
    game:write("inner.lua", Game.effect('emitters = { { bursts = { { count = 1 } }, sprite = "square", size = 16 } }'))
    local fx =
      game.world:spawn(game:write("outer.lua", Game.effect('effects = { { name = "a", effect = "inner.lua" } }')))
    fx:set_tint("#ccffff")
    fx:effect("a"):set_tint { 0.5, 0, 1 }
    game.world:update(0)
    canvas.assert_light({ linear(102), 0, 1 }, canvas.capture(game.world))
    local bytes = game.world:save()
    fx:effect("a"):destroy()
    fx:spawn("a", { tint = "#ffff00" })
    game.world:update(0)
    canvas.assert_light({ linear(204), 1, 0 }, canvas.capture(game.world))
    game.world:restore(bytes)
    canvas.assert_light({ linear(102), 0, 1 }, canvas.capture(game.world))
  end)

  it("that a mod has set goes with the mod, also after a restore", function()
    for _, tint in ipairs { "#0000ff", false } do
      local game = Modded.new()
      game:write("base/square.lua", Game.effect('emitters = { { rate = 9, sprite = "square", size = 16 } }'))
      game.world:spawn("base:square", { tint = tint or nil })
      local hook = 'def.on_update = function(fx) if fx:time() < 0.2 then fx:set_tint("#ff0000") end end'
      game:on_load("red", 'mod:patch("base:square", function(def) ' .. hook .. " end)")
      game:load_all()
      game.world:advance(0.5)
      game.world:restore(game.world:save())
      canvas.assert_light({ 1, 0, 0 }, canvas.capture(game.world))
      game.world:unload_mod("red")
      canvas.assert_light(tint and { 0, 0, 1 } or 1, canvas.capture(game.world))
    end
  end)

  it("refuses what is no colour", function()
    local _, fx = canvas.world { canvas.square() }
    assert.error_matches(function()
      fx:set_tint("reddish")
    end, "set_tint: the tint must be")
  end)
end)
