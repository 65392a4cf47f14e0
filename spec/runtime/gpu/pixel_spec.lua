local canvas = require("spec.support.canvas")
local mote = require("mote")
local surfaces = require("spec.support.surfaces")
local test_worlds = require("spec.support.test_worlds")

local linear, assert_quarters = canvas.linear, surfaces.assert_quarters

-- One function serves most specs, so that they share its programs. It shows a number as linear red.
local UV, COLOR, POSITION, NORMAL, VIEW, SCREEN, GAP, SAMPLE, AGE, TIME, HEAT, NOTHING, NAN = table.unpack {
  1,
  2,
  3,
  4,
  5,
  6,
  7,
  8,
  9,
  10,
  11,
  12,
  13,
}

local function show(p, px, env)
  local what, shown = env.params.show, 0
  if what == COLOR then return px.color end
  if what == SAMPLE then return px:sample("steps", px.uv + mote.vec2(1.25, 0)) end
  if what == NOTHING and px.uv.x > 0.5 then return nil end
  if what == NOTHING then shown = 1 end
  if what == NAN then shown = px.uv.x > 0.5 and (p.age - p.age) / (p.age - p.age) or 0.5 end
  if what == UV then shown = px.uv.x end
  if what == POSITION then shown = (px.position.x + 4) / 8 end
  if what == NORMAL then shown = px.normal.z / 2 end
  if what == VIEW then shown = 0.5 - px.view.x end
  if what == SCREEN then shown = (px.screen.x + 2 * px.screen.y) / 1024 end
  if what == GAP then shown = math.min(px.depth_gap / 4, 1) end
  if what == AGE then shown = p.age / p.lifetime end
  if what == TIME then shown = env.time / 2 end
  if what == HEAT then shown = p.heat end
  return mote.color(1, 1, 1), shown
end

local function heat_up(p)
  p.heat = p.heat * 3
end

local function showing(surface, form, fields, others)
  local emitters = others or {}
  emitters[#emitters + 1] = surfaces.square(
    form,
    test_worlds.with({
      pixel = show,
      look = heat_up,
      attributes = { heat = 0.25 },
      textures = { other = surfaces.columns(0), steps = surfaces.columns(255, 204, 102, 51) },
      filter = "nearest",
    }, fields)
  )
  local world, fx = surfaces.world(surface, emitters, { params = { show = 0 } })
  return function(what)
    fx:set("show", what)
    return surface.draw(world)
  end, world
end

local function all(light)
  return { light, light, light, light }
end

for _, surface in ipairs(surfaces.ALL) do
  for form in pairs(surfaces.FORMS) do
    describe(("`pixel` on a %s, drawn %s,"):format(form, surface.name), function()
      it("knows where it is", function()
        local draw = showing(surface, form)
        assert_quarters({ 1 / 8, 3 / 8, 5 / 8, 7 / 8 }, draw(UV))
        assert_quarters({ 1 / 8, 3 / 8, 5 / 8, 7 / 8 }, draw(POSITION))
        assert.near(0.5, draw(NORMAL)(0, 0), 0.01)
        assert.near(0.5 + 3 / math.sqrt(3 ^ 2 + 16 ^ 2), draw(VIEW)(3, 0), 0.01)
        assert.near((176.5 + 2 * 95.5) / 1024, draw(SCREEN)(3, 2), 0.004)
      end)

      it("reads its particle as `look` left it, the time and its textures", function()
        local draw = showing(surface, form)
        assert_quarters(all(0.25), draw(AGE))
        assert_quarters(all(0.5), draw(TIME))
        assert_quarters(all(0.75), draw(HEAT))
        assert_quarters({ linear(204), linear(102), linear(51), 1 }, draw(SAMPLE))
      end)

      it("is given what would have been drawn", function()
        local fields = { color = "#cc000080", intensity = 1.5, mask = { texture = surfaces.columns(255, 0, 51, 255) } }
        local light = linear(204) * 1.5 * 128 / 255
        assert_quarters({ light, 0, 0.2 * light, light }, showing(surface, form, fields)(COLOR))
      end)

      it("measures the gap to the scene, which is endless where there is none", function()
        local wall = surfaces.wall { color = "#000000", offset = { -20, 0, -3 } }
        assert_quarters({ 0.75, 0.75, 1, 1 }, showing(surface, form, nil, { wall })(GAP))
      end)

      it("draws nothing for nil, or for NaN", function()
        local draw = showing(surface, form, nil, { surfaces.wall { intensity = 0.25, offset = { 0, 0, -1 } } })
        assert_quarters({ 1, 1, 0.25, 0.25 }, draw(NOTHING))
        assert_quarters({ 0.5, 0.5, 0.25, 0.25 }, draw(NAN))
      end)
    end)
  end

  describe("`pixel`, drawn " .. surface.name .. ",", function()
    it("has its result faded and blended", function()
      local wall = surfaces.wall { intensity = 0.25, offset = { 0, 0, -1 } }
      local draw = showing(surface, "sprite", { blend = "add", depth_fade = 2 }, { wall })
      assert_quarters(all(0.25 + 0.75 / 2), draw(HEAT))
    end)

    it("works on a decal", function()
      local wall = surfaces.wall { color = "#000000", layer = -1 }
      local draw = showing(surface, "sprite", { decal = true, rotation = { math.pi / 2, 0, 0 } }, { wall })
      assert_quarters({ 1 / 8, 3 / 8, 5 / 8, 7 / 8 }, draw(UV))
      assert_quarters({ 1 / 8, 3 / 8, 5 / 8, 7 / 8 }, draw(POSITION))
      assert_quarters(all(0.5), draw(NORMAL))
    end)
  end)
end

describe("`pixel`", function()
  local surface = surfaces.ALL[1]

  it("has its result lit", function()
    local draw, world = showing(surface, "mesh", { lit = true })
    world:light { kind = "directional", direction = { -math.sin(1), 0, -math.cos(1) } }
    assert_quarters(all(0.75 * math.cos(1)), draw(HEAT))
  end)

  it("reports what would fail in Lua at its line, and draws nothing there", function()
    local line = debug.getinfo(1, "l").currentline + 2
    local function pixel(_, px)
      return mote.color(1, 1, 1), 1 // math.floor(px.uv.x * 2)
    end
    local heard = {}
    local function on_error(failure)
      heard[#heard + 1] = failure
    end
    local world = test_worlds.world { on_error = on_error }
    world:spawn(mote.effect { emitters = { surfaces.square("sprite", { pixel = pixel }) } })
    world:update(0)
    assert_quarters({ 0, 0, 1, 1 }, surface.draw(world))
    test_worlds.run(world, 0.1)
    assert.equal(line, heard[1].line)
    assert.matches("pixel.*//0", heard[1].message)
  end)
end)
