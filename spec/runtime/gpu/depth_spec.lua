local host = require("host_gl")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local SIDE, FAR, GL_NO_ERROR = 128, 2e6, 0
local GRAVITY = mote.force.gravity { 0, -10, 0 }

local function camera_at(x)
  return mote.camera { position = { x, 4, 6 }, target = { x, 0, 0 }, near = 0.5, far = 100 }
end

local FRONT = mote.camera { position = { 0, 0, 5 }, height = 4, far = 10 }

local function world_with(collider, fields)
  return test_worlds.spawn(test_worlds.with({ lifetime = 100, colliders = { mote.collider.depth(collider) } }, fields))
end

local function look(world, camera)
  world:capture { width = SIDE, height = SIDE, camera = camera }
end

-- The particle, some seconds after it is thrown.
local function throw(world, emitter, position, velocity, seconds, hertz)
  emitter:emit(1, { position = position, velocity = velocity })
  test_worlds.run(world, seconds, hertz)
  local particles = emitter:particles()
  return particles[#particles]
end

local function assert_vector(expected, actual, tolerance)
  for axis = 1, 3 do
    assert.near(expected[axis], actual[axis], tolerance)
  end
end

describe("the depth collider", function()
  for name, camera in pairs {
    perspective = camera_at(0),
    orthographic = mote.camera { position = { 0, 4, 6 }, height = 8, far = 100 },
  } do
    it("bounces a particle off a floor that was seen in " .. name, function()
      for _, hertz in ipairs { 30, 144 } do
        local world, emitter = world_with { bounce = 0.5 }
        world:prop { shape = "plane" }
        look(world, camera)
        -- It lands after 0.4 s, and rises at 1.25 m/s for 0.6 s.
        local p = throw(world, emitter, { -1, 1, 0 }, { 1, -2.5, 0 }, 1, hertz)
        assert_vector({ 1, 1.25, 0 }, p.velocity, 0.02)
        assert_vector({ 0, 0.75, 0 }, p.position, 0.02)
      end
    end)
  end

  it("does the same 2,000 km out", function()
    local world, emitter, fx = world_with { bounce = 0.5 }
    fx:teleport { FAR, 0, 0 }
    world:prop { shape = "plane", position = { FAR, 0, 0 } }
    look(world, camera_at(FAR))
    assert_vector({ FAR, 0.75, 0 }, throw(world, emitter, { FAR - 1, 1, 0 }, { 1, -2.5, 0 }, 1).position, 0.02)
  end)

  it("turns a particle about the normal of a slope", function()
    local world, emitter = world_with { bounce = 1 }
    world:prop { shape = "plane", normal = { 1, 1, 0 } }
    look(world, camera_at(0))
    assert_vector({ 2, 0, 0 }, throw(world, emitter, { 0, 1, 0 }, { 0, -2, 0 }, 1).velocity, 0.02)
  end)

  it("stops a particle that would cross the picture in one step", function()
    local world, emitter = world_with { stick = true }
    world:prop { shape = "plane" }
    look(world, camera_at(0))
    assert_vector({ 0, 0, 0 }, throw(world, emitter, { 0, 2, 0 }, { 0, -600, 0 }, 0.1).position, 0.01)
  end)

  it("lets a particle rest at its radius, without sinking or creeping", function()
    for _, radius in ipairs { 0, 0.2 } do
      local world, emitter = world_with({ bounce = 0.3, friction = 0.5 }, { forces = { GRAVITY }, radius = radius })
      local target = mote.target { width = SIDE, height = SIDE }
      world:prop { shape = "box", size = { 4, 1, 4 }, position = { 0, -0.5, 0 } }
      emitter:emit(1, { position = { 0.3, 1, 0.2 } })
      test_worlds.run(world, 5, 60, function()
        target:clear()
        world:draw(camera_at(0), target)
      end)
      assert_vector({ 0.3, radius, 0.2 }, emitter:particles()[1].position, 0.01)
    end
  end)

  it("lets a particle pass behind a post", function()
    local world, emitter = world_with { kill = true, thickness = 0.2 }
    world:prop { shape = "box", size = { 0.5, 4, 0.1 } }
    look(world, FRONT)
    assert_vector({ 1, 0, -1 }, throw(world, emitter, { -1, 0, -1 }, { 2, 0, 0 }, 1).position, 1e-4)
    throw(world, emitter, { 0, 0, 1 }, { 0, 0, -2 }, 1)
    assert.equal(1, emitter:count())
  end)

  it("knows only what the last draw showed", function()
    local world, emitter = world_with { stick = true }
    local floor = world:prop { shape = "plane", size = 100 }
    local function landing(x)
      return throw(world, emitter, { x, 1, 0 }, { 0, -4, 0 }, 0.5).position.y
    end
    assert.near(-1, landing(0), 1e-4)
    look(world, camera_at(0))
    floor:set_position { 0, -0.5, 0 }
    assert.near(0, landing(0), 0.01)
    assert.near(-1, landing(20), 1e-4)
    look(world, camera_at(0))
    assert.near(-0.5, landing(0), 0.01)
    floor:set_visible(false)
    look(world, camera_at(0))
    assert.near(-1, landing(0), 1e-4)
  end)

  it("works as a collider of the world, for an effect that is spawned after the draw", function()
    local world = test_worlds.world()
    world:add_collider(mote.collider.depth { stick = true })
    world:prop { shape = "plane" }
    look(world, camera_at(0))
    local emitter = world:spawn(mote.effect { emitters = { { lifetime = 100 } } }):emitter(1)
    assert.near(0, throw(world, emitter, { 0, 1, 0 }, { 0, -4, 0 }, 0.5).position.y, 0.01)
  end)
end)

describe("the depth collider in a host's framebuffer", function()
  -- The camera's range is 10 m from z = 5, so a depth of 0.6 is a wall at z = -1.
  for _, format in ipairs { "16", "24", "32f", "24+8", "32f+8" } do
    it("meets the host's own depth, in the format " .. format, function()
      for _, samples in ipairs { 0, 4 } do
        local world, emitter = world_with { stick = true }
        host.bind(32, "rgba8", samples, 0.6, format)
        world:draw(FRONT)
        assert.equal(GL_NO_ERROR, host.release())
        assert_vector({ 1, 0, -1 }, throw(world, emitter, { 1, 0, 0 }, { 0, 0, -4 }, 0.5).position, 0.01)
      end
    end)
  end

  it("reads the host's viewport", function()
    local world, emitter = world_with { stick = true }
    world:prop { shape = "box", position = { 1, 1, 0 } }
    host.bind(64, "rgba8", 0, 1)
    host.viewport(30, 10, 32, 32)
    world:draw(FRONT)
    assert.equal(GL_NO_ERROR, host.release())
    assert.near(0.5, throw(world, emitter, { 1, 1, 1 }, { 0, 0, -4 }, 0.5).position.z, 0.01)
    assert.near(-1, throw(world, emitter, { -1, 1, 1 }, { 0, 0, -4 }, 0.5).position.z, 1e-4)
  end)

  it("meets nothing where there is no depth buffer", function()
    local world, emitter = world_with { stick = true }
    world:prop { shape = "box" }
    look(world, FRONT)
    host.bind(32, "rgba8", 0)
    world:draw(FRONT)
    assert.equal(GL_NO_ERROR, host.release())
    assert.near(-1, throw(world, emitter, { 0, 0, 1 }, { 0, 0, -4 }, 0.5).position.z, 1e-4)
  end)
end)

describe("the kept depth", function()
  local function growth(world, side)
    local before = world:stats()
    world:capture { width = side, height = side }
    local after = world:stats()
    return { after.gpu_bytes - before.gpu_bytes, after.gl_objects - before.gl_objects }
  end

  it("takes 4 bytes a pixel, only while there is a depth collider", function()
    local world = test_worlds.world()
    world:prop { shape = "box" }
    local fx = world:spawn(mote.effect { emitters = { { colliders = { mote.collider.depth {} } } } })
    world:update(0)
    assert.same({ 4 * 64 * 64, 2 }, growth(world, 64))
    assert.same({ 0, 0 }, growth(world, 64))
    assert.same({ 4 * (32 * 32 - 64 * 64), 0 }, growth(world, 32))
    fx:destroy()
    assert.same({ -4 * 32 * 32, -2 }, growth(world, 32))
    assert.same({ 0, 0 }, growth(world, 64))
  end)
end)
