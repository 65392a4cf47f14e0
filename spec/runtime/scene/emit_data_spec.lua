local Game = require("spec.support.game")
local Modded = require("spec.support.modded")
local canvas = require("spec.support.canvas")
local mote = require("mote")
local specialising = require("spec.support.specialising")
local test_worlds = require("spec.support.test_worlds")

local SQUARES = { lifetime = 100, sprite = "square", size = 4, color = "#0000ff" }

-- Emits a square that is centred this many pixels right of the middle.
local function square(emitter, x, options)
  emitter:emit(1, test_worlds.with({ position = { x, 0, 0 } }, options))
end

-- The colour and the height of the square that is centred there.
local function seen(world, x)
  local image, height = canvas.capture(world), 0
  for y = 0, canvas.SIDE - 1 do
    local r, g, b = image:pixel(32 + x, y)
    height = height + (r + g + b > 0 and 1 or 0)
  end
  local r, g, b = image:pixel(32 + x, 32)
  return { r, g, b, height }
end

local function emit_three(emitter)
  square(emitter, -20, { color = "#ff8000" })
  square(emitter, 0)
  square(emitter, 20, { size = 10 })
end

local function assert_three(world)
  assert.same(
    { { 255, 128, 0, 4 }, { 0, 0, 255, 4 }, { 0, 0, 255, 10 } },
    { seen(world, -20), seen(world, 0), seen(world, 20) }
  )
end

describe("the colour and size of an emit", function()
  after_each(specialising.restore)

  for _, kind in ipairs { "shared", "specialised", "stateless" } do
    it("are its own particles' alone, with no compile, in an emitter that is " .. kind, function()
      if kind == "specialised" then specialising.always() end
      local world, emitter = test_worlds.spawn(test_worlds.with(SQUARES, { stateless = kind == "stateless" }))
      square(emitter, 1000)
      world:update(0)
      canvas.capture(world)
      local compiles = world:stats().shader_compiles
      assert.is_number(compiles)
      emit_three(emitter)
      test_worlds.run(world, 0.1)
      assert_three(world)
      assert.equal(compiles, world:stats().shader_compiles)
    end)
  end

  it("go under the curves over life, and leave other particles' values live", function()
    local fields = {
      color = mote.param("tint"),
      size_over_life = mote.curve { 2, 2 },
      color_over_life = mote.gradient { "#ff00ff", "#ff00ff" },
    }
    local world = test_worlds.world()
    local fx =
      world:spawn(mote.effect { params = { tint = "#000000" }, emitters = { test_worlds.with(SQUARES, fields) } })
    square(fx:emitter(1), -20, { color = "#80ff40", size = 3 })
    square(fx:emitter(1), 20)
    world:update(0)
    fx:set("tint", "#ffff00")
    world:update(0)
    assert.same({ { 128, 0, 64, 6 }, { 255, 0, 0, 8 } }, { seen(world, -20), seen(world, 20) })
  end)

  it("may be larger than an additive emitter's own size in pixels allows for", function()
    specialising.always()
    local world, emitter =
      test_worlds.spawn(test_worlds.with(SQUARES, { blend = "add", size_unit = "pixels", size = 1 }))
    square(emitter, 0, { size = 30 })
    world:update(0)
    assert.same({ 0, 0, 255, 30 }, seen(world, 0))
  end)

  it("stay with their particles while pages fill, empty and merge, and go to their children", function()
    local function keep_looks(p, env)
      p.parent_size, p.parent_red = env.parent.size, env.parent.color.r
    end
    local world = test_worlds.world()
    local fx = world:spawn(mote.effect {
      emitters = {
        {
          rate = 240,
          size = 0.5,
          lifetime = mote.choice { 0.1, 0.1, 0.1, 0.1, 0.1, 2 },
          on_death = { emit = "child" },
        },
        { name = "child", lifetime = 100, attributes = { parent_size = 0, parent_red = 0 }, init = keep_looks },
      },
    })
    local number = 0
    test_worlds.run(world, 1, 60, function()
      for _ = 1, 15 do
        number = number + 1
        fx:emitter(1):emit(1, { size = number, color = { number / 1000, 0, 0 } })
      end
    end)
    fx:stop()
    test_worlds.run(world, 2.2)
    local sizes = {}
    for _, p in ipairs(fx:emitter("child"):particles()) do
      sizes[p.parent_size] = (sizes[p.parent_size] or 0) + 1
      assert.near(p.parent_size == 0.5 and 1 or p.parent_size / 1000, p.parent_red, 1e-4)
    end
    local expected = { [0.5] = 240 }
    for size = 1, 900 do
      expected[size] = 1
    end
    assert.same(expected, sizes)
  end)
end)

local function double_size(p)
  p.size, p.digit = p.size * 2, p.digit + 100
end

local NUMBERS = test_worlds.with(SQUARES, {
  attributes = { digit = 7, critical = true, target = { 1, 2, 3 }, uv = mote.vec2(5, 6), tint = "#ffffff" },
  init = double_size,
})

describe("the attributes of an emit", function()
  for name, fields in pairs {
    stored = {},
    stateless = { stateless = true },
    capped = { capacity = 3, on_death = { event = "x" } },
  } do
    it("replace the defaults before `init`, in an emitter that is " .. name, function()
      local world, emitter = test_worlds.spawn(test_worlds.with(NUMBERS, fields))
      square(emitter, -20, { size = 3, attributes = { digit = 0, critical = false } })
      square(emitter, 0)
      square(emitter, 20, { attributes = { target = mote.vec3(-4, 0, 9), uv = { 0.5, 0.25 }, tint = "#ff000000" } })
      if fields.capacity then square(emitter, 30, { size = 1 }) end
      world:update(1 / 60)
      local found = {}
      for index, p in ipairs(emitter:particles()) do
        found[index] = { p.digit, p.critical, p.target.x, p.target.z, p.uv.y, p.tint.r, p.tint.a }
      end
      assert.same(
        { { 100, false, 1, 3, 6, 1, 1 }, { 107, true, 1, 3, 6, 1, 1 }, { 107, true, -4, 9, 0.25, 1, 0 } },
        found
      )
      assert.same({ 6, 8 }, { seen(world, -20)[4], seen(world, 0)[4] })
    end)
  end

  it("may be colours for vectors of four, which is all that C and LÖVE can pass", function()
    local world, emitter = test_worlds.spawn { attributes = { plane = mote.vec4(0) } }
    emitter:emit(1, { attributes = { plane = mote.color(2, -3, 4, 5) } })
    world:update(0)
    assert.equal(mote.vec4(2, -3, 4, 5), emitter:particles()[1].plane)
  end)

  it("are refused if they are unknown or wrong, and nothing is born", function()
    local world, emitter = test_worlds.spawn(NUMBERS)
    for message, options in pairs {
      ['emitter 1 has no attribute "digits" (did you mean "digit"?)'] = { attributes = { digits = 1 } },
      ["attributes.digit must be a number, not true"] = { attributes = { digit = true } },
      ["attributes.critical must be true or false"] = { attributes = { critical = 1 } },
      ["attributes.target must be a vector"] = { attributes = { target = 3 } },
      ["attributes.digit must be a number, not"] = { attributes = { digit = 0 / 0 } },
      ["attributes need names"] = { attributes = { 1 } },
      ["size must be 0 or more"] = { size = -1 },
      ["size must be a number"] = { size = mote.range(1, 2) },
      ["color must be"] = { color = "reddish" },
    } do
      assert.error_matches(function()
        emitter:emit(1, options)
      end, message, 1, true)
    end
    world:update(0)
    assert.equal(0, emitter:count())
  end)
end)

describe("the data of an emit", function()
  local FIELDS = 'lifetime = 100, sprite = "square", size = 4, color = "#0000ff", '

  for _, stateless in ipairs { false, true } do
    it("outlasts a snapshot, before and after the birth" .. (stateless and ", in a stateless emitter" or ""), function()
      local game = Game.new()
      local fx = game:spawn("squares.lua", Game.emitter(FIELDS .. "stateless = " .. tostring(stateless)))
      square(fx:emitter(1), -20, { color = "#ff8000" })
      square(fx:emitter(1), 0)
      game:run(0.1)
      square(fx:emitter(1), 20, { size = 10 })
      local restored = test_worlds.world()
      restored:restore(game.world:save())
      restored:update(0)
      assert_three(restored)
    end)
  end

  it("outlasts a reload that gives colour and size columns, and moves the attributes", function()
    local game = Game.new()
    local emitter = game:spawn("squares.lua", Game.emitter(FIELDS .. "attributes = { gone = 0, kept = 0 }")):emitter(1)
    emit_three(emitter)
    game:run(0.1)
    square(emitter, 1000, { attributes = { gone = 1, kept = 2 } })
    local init = "init = function(p) p.size, p.color = 1, mote.color(1, 1, 1) end"
    game:edit("squares.lua", Game.emitter(FIELDS .. "attributes = { kept = 0, later = 3 }, " .. init))
    game:run(0.1)
    assert_three(game.world)
    assert.same({ 2, 3 }, { emitter:particles()[4].kept, emitter:particles()[4].later })
  end)

  it("may come from a mod", function()
    local game = Modded.new()
    game:write("mods/a/squares.lua", Game.emitter(FIELDS))
    game:on_load("a", 'mod.world:spawn("squares.lua"):emitter(1):emit(1, { color = mote.color(0, 1, 0), size = 12 })')
    game:load_all()
    game:run(0.1)
    assert.same({ 0, 255, 0, 12 }, seen(game.world, 0))
  end)
end)
