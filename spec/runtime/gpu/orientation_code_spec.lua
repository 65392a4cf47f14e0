local canvas = require("spec.support.canvas")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local Z, QUARTER, with = mote.vec3(0, 0, 1), math.pi / 2, test_worlds.with

-- It reaches 16 along its own +X and 8 along its own +Y, from a corner at the particle.
local FLAG = canvas.square { align = "fixed", scale = { 1, 0.5 }, pivot = { -0.5, -0.5 } }

-- What it covers after 0 to 3 quarter turns about Z.
local TURNED = { [0] = { 32, 24, 16, 8 }, { 24, 16, 8, 16 }, { 16, 32, 16, 8 }, { 32, 32, 8, 16 } }

local function bounds(world)
  return canvas.bounds(canvas.capture(world))
end

describe("p.rotation", function()
  it("is the whole rotation, from the frame, `rotation` and `angular_velocity`", function()
    local emitter = with(FLAG, {
      rotation = { 0, QUARTER, 0 },
      angular_velocity = { 1, 0, 0 },
      attributes = { up = mote.vec3(0) },
      update = function(p)
        p.up = p.rotation * mote.vec3(0, 1, 0)
      end,
    })
    local frame = mote.rotation({ 1, 2, 3 }, 2.5)
    local world, particles = test_worlds.spawn(emitter, { rotation = frame })
    test_worlds.run(world, 0.5)
    -- `update` sees it as it was at the start of the last step.
    local own = mote.rotation({ 0, 1, 0 }, QUARTER) * mote.rotation({ 1, 0, 0 }, 0.5 - 1 / 60)
    assert.near(0, mote.math.length(particles:particles()[1].up - frame * own * mote.vec3(0, 1, 0)), 1e-4)
  end)

  for _, stateless in ipairs { false, true } do
    it(("is set by `init`, and turns on from there%s"):format(stateless and ", with no state" or ""), function()
      local world = canvas.world {
        with(FLAG, {
          stateless = stateless,
          rotation = { 1, 2, 3 },
          angular_velocity = { 0, 0, QUARTER },
          init = function(p)
            p.rotation = mote.rotation(Z, QUARTER)
            p.scale.y = 0.25
          end,
        }),
      }
      assert.same({ 28, 16, 4, 16 }, bounds(world))
      world:advance(1)
      assert.same({ 16, 32, 16, 4 }, bounds(world))
    end)
  end

  it("keeps what `update` writes, and not what `look` does", function()
    local world = canvas.world {
      with(FLAG, {
        space = "local",
        update = function(p, dt)
          p.rotation = mote.rotation(Z, QUARTER * dt) * p.rotation
          p.scale.x = p.scale.x - 0.5 * dt
        end,
        look = function(p)
          p.rotation = mote.rotation(Z, QUARTER) * p.rotation
          p.scale = p.scale * 2
        end,
      }),
    }
    assert.same({ 16, 0, 16, 32 }, bounds(world))
    test_worlds.run(world, 1)
    assert.same({ 16, 32, 16, 16 }, bounds(world))
    -- Its scale goes through zero, and then counts without its sign.
    test_worlds.run(world, 2)
    assert.same({ 32, 16, 16, 16 }, bounds(world))
  end)

  it("gives way to attributes of the same names", function()
    local world, fx = canvas.world {
      with(FLAG, {
        attributes = { rotation = 1, scale = 3 },
        update = function(p)
          p.rotation, p.scale = 5, 7
        end,
      }),
    }
    world:update(0.1)
    local particle = fx:emitter(1):particles()[1]
    assert.same({ 5, 7 }, { particle.rotation, particle.scale })
    assert.same(TURNED[0], bounds(world))
  end)
end)

describe("`spin_over_life`", function()
  -- Each has the integral of its curve over the first half of a life.
  local CURVES = {
    { mote.curve { 1, 0 }, 0.375 },
    { mote.curve { 0, 1, ease = "in" }, 0.5 ^ 3 / 3 },
    { mote.curve { 0, 1, ease = "out" }, 0.5 ^ 2 - 0.5 ^ 3 / 3 },
    { mote.curve { 0, 1, ease = "in_out" }, 0.5 ^ 3 - 0.5 ^ 4 / 2 },
    { mote.curve { { 0.1, 2 }, { 0.2, 4 }, { 0.2, -1 }, { 0.3, mote.range(1, 1) } }, 0.2 + 0.3 + 0 + 0.2 },
    { mote.wave { offset = 1, amplitude = 2, frequency = 1 }, 0.5 + 2 / math.pi },
  }

  it("gives the angle that is its integral, at any frame rate", function()
    local function note_angle(p, dt)
      if p.age < 1 + dt / 2 then p.seen = p.angle end
    end
    for _, case in ipairs(CURVES) do
      for _, hertz in ipairs { 30, 144 } do
        local emitter = { bursts = { { count = 1 } }, lifetime = 2, angle = 1, spin = 3, spin_over_life = case[1] }
        local world, particles = test_worlds.spawn(with(emitter, { attributes = { seen = 0 }, update = note_angle }))
        test_worlds.run(world, 1.1, hertz)
        assert.near(1 + 3 * 2 * case[2], particles:particles()[1].seen, 1e-4)
      end
    end
  end)

  it("turns a sprite on the screen", function()
    local fields = { align = "camera", lifetime = 2, spin = QUARTER / 0.75, spin_over_life = mote.curve { 1, 0 } }
    local world = canvas.world { with(FLAG, fields) }
    world:advance(1)
    assert.same(TURNED[1], bounds(world))
  end)

  it("holds its first value in a life that never ends", function()
    local world = canvas.world { with(FLAG, { spin = QUARTER / 2, spin_over_life = mote.curve { 2, 0 } }) }
    world:advance(1)
    assert.same(TURNED[1], bounds(world))
  end)
end)

describe("a fixed particle", function()
  local function text(fields)
    local form = [[return require("mote").effect { emitters = { { bursts = { { count = 1 } }, lifetime = 100,
      sprite = "square", size = 16, pivot = { -0.5, -0.5 }, %s } } }]]
    return form:format(fields)
  end

  it("takes its emitter's frame at the reload that fixes it, and keeps that through the next and a snapshot", function()
    local folder, world = scratch.folder(), test_worlds.world()
    local path = folder:write("flag.lua", text "aspect = 0.5")
    local fx = world:spawn(path, { rotation = mote.rotation(Z, QUARTER) })
    world:update(0.1)
    assert.same(TURNED[0], bounds(world))

    folder:write("flag.lua", text 'scale = { 1, 0.5 }, align = "fixed"')
    world:reload(path)
    assert.same(TURNED[1], bounds(world))

    fx:set_rotation(mote.rotation(Z, 0))
    folder:write("flag.lua", text "scale = { 1, 0.5 }, rotation = { 0, 0, math.pi / 2 }, space = 'local'")
    world:reload(path)
    world:update(0.1)
    assert.same(TURNED[2], bounds(world))

    local restored = test_worlds.world()
    restored:restore(world:save())
    assert.same(TURNED[2], bounds(restored))
  end)
end)
