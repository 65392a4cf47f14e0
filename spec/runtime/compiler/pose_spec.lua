local canvas = require("spec.support.canvas")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

describe("p.rotation and p.scale, in the Lua VM,", function()
  it("start with no turn and a scale of 1", function()
    local p = mote.particle()
    assert.equal(mote.vec3(1, 2, 3), p.rotation * p.scale * { 1, 2, 3 })
  end)

  it("take Euler angles, which turn about Z, then X, then Y", function()
    local p = mote.particle()
    p.rotation = mote.vec3(math.pi / 2, math.pi / 2, math.pi / 2)
    -- +X goes to +Y, then to +Z, and then to +X. +Y goes to -X, stays there, and then goes to +Z.
    particle_lists.assert_vector({ 1, 0, 0 }, p.rotation * { 1, 0, 0 })
    particle_lists.assert_vector({ 0, 0, 1 }, p.rotation * { 0, 1, 0 })
  end)

  it("copy what they are given, and fill in the z of a flat scale", function()
    local turn = mote.rotation({ 0, 1, 0 }, 1)
    local p = mote.particle { rotation = turn }
    assert.equal(turn, p.rotation)
    assert.is_false(rawequal(turn, p.rotation))
    p.scale = mote.vec2(2, -3)
    assert.equal(mote.vec3(2, -3, 3), p.scale)
  end)

  it("give way to attributes with their names", function()
    local p = mote.particle { rotation = { 1, 2, 3 } }
    p.rotation, p.scale = p.rotation * 2, 0.5
    assert.equal(mote.vec3(2, 4, 6), p.rotation)
    assert.equal(0.5, p.scale)
  end)
end)

describe("p.rotation and p.scale, on the GPU,", function()
  local function particles_of(fields)
    local world, emitter = test_worlds.spawn(particle_lists.burst(6, fields))
    world:update(0)
    return emitter:particles()
  end

  it("take what they take in the VM, and mean the same", function()
    local function init(p)
      local angles = mote.vec3(p.id - 2, 0.7 * p.id, 1)
      if p.id % 3 == 0 then
        p.rotation, p.scale = angles, { 1, 2, p.id }
      elseif p.id % 3 == 1 then
        p.rotation, p.scale = { angles.x, angles.y }, mote.vec2(1, -p.id)
      else
        p.rotation, p.scale.y = mote.rotation(angles, 2) * p.rotation, 5
      end
      p.corner = p.rotation * (p.scale * { 1, 2, 3 })
    end
    local particles = particles_of { align = "fixed", attributes = { corner = mote.vec3() }, init = init }
    assert.equal(6, #particles)
    for _, particle in ipairs(particles) do
      local p = mote.particle { id = particle.id }
      init(p)
      particle_lists.assert_vector(p.corner, particle.corner, 1e-4)
    end
  end)

  it("give way to attributes with their names, which then neither turn nor scale", function()
    local function init(p)
      p.rotation, p.scale = p.rotation + 1, p.scale * 3
    end
    local world, fx = canvas.world { canvas.square { attributes = { rotation = 2, scale = { 1, 2, 3 } }, init = init } }
    local p = fx:emitter(1):particles()[1]
    assert.same({ 3, mote.vec3(3, 6, 9) }, { p.rotation, p.scale })
    assert.same({ 24, 24, 16, 16 }, canvas.bounds(canvas.capture(world)))
  end)

  it("refuse a rotation for a particle that faces the camera", function()
    local function init(p)
      p.rotation = mote.vec3(1)
    end
    local _, message = pcall(mote.effect, { emitters = { { init = init } } })
    assert.matches('cannot write to p.rotation: it turns only a particle with align = "fixed"', message, 1, true)
  end)
end)
