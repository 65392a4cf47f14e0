local Game = require("spec.support.game")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local ABOVE = mote.camera { position = { 0, 100, 0 }, up = { 0, 0, -1 }, height = 64 }

local function band(fields)
  return test_worlds.with({ ribbon = {}, rate = 10, lifetime = 9, size = 6, sprite = "square" }, fields)
end

local function start(fields)
  return canvas.world({ band(fields) }, nil, { position = { -24, 0, 0 } })
end

-- The emitter goes right at 40 pixels a second.
local function sweep(world, fx, seconds)
  local from = fx:position()
  test_worlds.run(world, seconds, 40, function(time)
    fx:set_position { from.x + 40 * time, from.y, 0 }
  end)
end

describe("a ribbon", function()
  it("is as wide as its particles, from the oldest to the emitter", function()
    for attached, length in pairs { [true] = 38, [false] = 36 } do
      local world, fx = start { ribbon = { attached = attached } }
      sweep(world, fx, 1.05)
      assert.same({ 12, 29, length, 6 }, canvas.bounds(canvas.capture(world)))
    end
  end)

  it("runs across pages and over the dead, with no gap or overlap", function()
    local function thin(p)
      if p.id % 100 ~= 0 then p:kill() end
    end
    local world, fx = start { rate = 4000, update = thin, blend = "add", intensity = 0.25 }
    sweep(world, fx, 1)
    assert.near(40 * 6 / 4, canvas.light(canvas.capture(world)), 0.6)
  end)

  it("is whole when there are very many", function()
    local world, effect = test_worlds.world(), mote.effect { emitters = { band { velocity = { 40, 0, 0 }, size = 1 } } }
    for index = 0, 639 do
      world:spawn(effect, { position = { index % 10 * 6 - 30, index // 10 - 31.5, 0 } })
    end
    world:update(0.2)
    assert.near(640 * 4, canvas.light(canvas.capture(world)), 0.01)
  end)

  it("is whole when it is very long #long_loops", function()
    local world = start { rate = 3e5, velocity = { 160, 0, 0 } }
    world:update(0.25)
    assert.same({ 8, 29, 40, 6 }, canvas.bounds(canvas.capture(world)))
  end)

  it("draws its tail in smoothly", function()
    local world, fx = start { lifetime = 0.5 }
    sweep(world, fx, 1)
    for step = 1, 8 do
      sweep(world, fx, 1 / 40)
      assert.same({ 32 + step, 29, 16, 6 }, canvas.bounds(canvas.capture(world)))
    end
  end)

  for name, switch in pairs {
    set_active = function(fx, on)
      fx:emitter(1):set_active(on)
    end,
    ["a param"] = function(fx, on)
      fx:set("flow", on and 40 or 0)
    end,
    set_rate = function(fx, on)
      fx:emitter(1):set_rate(on and 40 or 0)
    end,
  } do
    it("breaks at " .. name, function()
      local world = test_worlds.world()
      local effect = mote.effect { params = { flow = 40 }, emitters = { band { rate = mote.param "flow" } } }
      local fx = world:spawn(effect, { position = { -24, 0, 0 } })
      world:update(0)
      for _, on in ipairs { true, false, true } do
        switch(fx, on)
        sweep(world, fx, 0.4)
      end
      local image = canvas.capture(world)
      assert.same({ 9, 29, 47, 6 }, canvas.bounds(image))
      assert.near(2 * 15 * 6, canvas.light(image), 0.01)
    end)
  end

  it("breaks where its emitter or an ancestor teleports", function()
    local world = test_worlds.world()
    local node = world:node { position = { -24, 0, 0 } }
    world:spawn(mote.effect { emitters = { band { rate = 40 } } }, { node = node })
    for _, y in ipairs { 0, 20 } do
      node:teleport { -24, y, 0 }
      world:update(0)
      test_worlds.run(world, 0.4, 40, function(time)
        node:set_position { -24 + 40 * time, y, 0 }
      end)
    end
    node:teleport { 20, -20, 0 }
    assert.near(2 * 15 * 6, canvas.light(canvas.capture(world)), 0.01)
  end)

  it("is moved by `look`, turns a square corner, and is a strip for each burst", function()
    local function corner(p)
      local id = p.id % 3
      p.position = mote.vec3(id == 0 and -20 or 0, (id == 2 and 10 or 0) - p.id // 3 * 20, 0)
    end
    local bursts = { { count = 3, every = 0.1, times = 2 } }
    local world = canvas.world { band { rate = 0, bursts = bursts, look = corner, blend = "add", intensity = 0.25 } }
    world:update(0.2)
    local image = canvas.capture(world)
    assert.same({ 12, 22, 23, 33 }, canvas.bounds(image))
    assert.near(2 * 30 * 6 / 4, canvas.light(image), 0.9)
  end)

  it("lies on the ground, or along an axis of its emitter", function()
    for _, fields in ipairs { { align = "ground" }, { ribbon = { axis = { 0, 0, 1 } } } } do
      local world, fx = start(fields)
      sweep(world, fx, 1)
      assert.same({}, canvas.bounds(canvas.capture(world)))
      assert.same({ 12, 29, 36, 6 }, canvas.bounds(canvas.capture(world, { camera = ABOVE })))
    end
  end)

  it("takes colour along its length, and keeps a tiled texture in place", function()
    local world, fx = start { rate = 40, ribbon = { color_over_length = mote.gradient { "#ff0000", "#0000ff" } } }
    sweep(world, fx, 1.025)
    -- Pixel 38 is 10.5 of 40 from the head.
    canvas.assert_pixel({ 188, 0, 67 }, canvas.capture(world), 38, 32, 2)

    local texture = canvas.texture(2, 1, function(x)
      return 255 * (1 - x), 255 * x, 0, 255
    end)
    world, fx = start { lifetime = 0.7, ribbon = { tile = 8 }, texture = texture, filter = "nearest" }
    for _, seconds in ipairs { 0.9, 0.125 } do
      sweep(world, fx, seconds)
      canvas.assert_pixel({ 0, 255, 0 }, canvas.capture(world), 35, 32)
      canvas.assert_pixel({ 255, 0, 0 }, canvas.capture(world), 36, 32)
    end
  end)

  it("runs through children", function()
    local parent = canvas.square { size = 0, offset = { -24, 0, 0 }, velocity = { 40, 0, 0 } }
    parent.while_alive = { emit = "band", rate = 200 }
    local world = canvas.world { parent, band { name = "band", rate = 0 } }
    test_worlds.run(world, 1)
    assert.near(40 * 6, canvas.light(canvas.capture(world)), 0.01)
  end)

  it("is nothing through one particle, or through many in one place", function()
    for _, count in ipairs { 1, 100 } do
      assert.same({}, canvas.bounds(canvas.draw { band { rate = 0, bursts = { { count = count } } } }))
    end
  end)

  it("goes on unbroken from a snapshot", function()
    local text =
      [[return require("mote").effect { emitters = { { ribbon = {}, rate = 40, lifetime = 9, size = 6, sprite = "square" } } }]]
    local world, other = test_worlds.world(), test_worlds.world()
    local fx = world:spawn(scratch.folder():write("band.lua", text), { name = "band", position = { -24, 0, 0 } })
    sweep(world, fx, 0.5)
    other:restore(world:save())
    sweep(world, fx, 0.5)
    sweep(other, other:find("band"), 0.5)
    assert.near(39 * 6, canvas.light(canvas.capture(other)), 0.01)
    assert.equal(0, (canvas.difference(canvas.capture(world), canvas.capture(other))))
  end)

  for words, fields in pairs {
    ["`ribbon` cannot go with `sort`"] = { sort = "depth" },
    ["`ribbon` cannot go with `trail`"] = { trail = {} },
    ["`axis` or `align`"] = { ribbon = { axis = { 1, 0, 0 } }, align = "ground" },
    ["`tile` needs a texture"] = { ribbon = { tile = 1 } },
  } do
    it("is refused by name: " .. words, function()
      assert.error_matches(function()
        mote.effect { emitters = { band(fields) } }
      end, words, 1, true)
    end)
  end
end)

describe("a ribbon that a reload gives an axis", function()
  it("keeps its living part", function()
    local STREAM =
      'rate = 20, lifetime = 9, velocity = { 20, 0, 0 }, size = 4, sprite = "square", trail = false, ribbon = '
    local game = Game.new()
    game:spawn("band.lua", Game.emitter(STREAM .. "true"))
    game:run(1.05)
    local before = canvas.bounds(canvas.capture(game.world))
    game:edit("band.lua", Game.emitter(STREAM .. "{ axis = { 0, 1, 0 } }"))
    assert.same({ 32, 30, 20, 4 }, before)
    assert.same(before, canvas.bounds(canvas.capture(game.world)))
  end)
end)
