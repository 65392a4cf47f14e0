local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")

local vec2, vec3, vec4, color = mote.vec2, mote.vec3, mote.vec4, mote.color

local function assert_refused(message, call, ...)
  local ran, raised = pcall(call, ...)
  assert.is_false(ran)
  assert.matches("cpu_particle_spec.lua:%d+: ", raised)
  assert.matches(message, raised, 1, true)
end

local function read(from, name)
  return from[name]
end

local function write(into, name, value)
  into[name] = value
end

describe("mote.particle", function()
  it("has an emitter's defaults, which pairs lists", function()
    local fields = {}
    for name, value in pairs(mote.particle()) do
      fields[name] = value
    end
    assert.same({
      position = vec3(0),
      velocity = vec3(0),
      age = 0,
      lifetime = 1,
      id = 0,
      mass = 1,
      size = 0.1,
      color = color("#ffffff"),
      angle = 0,
      frame = 0,
      rotation = mote.rotation({ 0, 1, 0 }, 0),
      scale = mote.vec3(1),
      collided = false,
      killed = false,
      emitted = {},
      sent = {},
    }, fields)
  end)

  it("takes any other key for an attribute of its value's type", function()
    local p =
      mote.particle { id = 7, hot = false, cell = vec2(1, 2), home = { 1, 2 }, a = "#ff0000", b = { 0, 1, 0, 0 } }
    assert.equal(7, p.id)
    assert.is_false(p.hot)
    assert.equal(vec2(1, 2), p.cell)
    assert.equal(vec3(1, 2, 0), p.home)
    assert.equal(color(1, 0, 0, 1), p.a)
    assert.equal(color(0, 1, 0, 0), p.b)
  end)

  it("copies what it is given, and leaves an older alias with the old value", function()
    local given = vec3(1, 2, 3)
    local p = mote.particle { position = given }
    local old = p.velocity
    p.velocity = p.position
    given.x, p.position.y, old.z = 9, 9, 9
    assert.equal(vec3(1, 9, 3), p.position)
    assert.equal(vec3(1, 2, 3), p.velocity)
    assert.equal(vec3(0, 0, 9), old)
  end)

  it("is changed through an alias", function()
    local p = mote.particle {}
    local velocity, tint = p.velocity, p.color
    velocity.x, tint.a = 4, 0.5
    assert.equal(vec3(4, 0, 0), p.velocity)
    assert.equal(color(1, 1, 1, 0.5), p.color)
  end)

  it("converts a write to the field's type", function()
    local p = mote.particle { wide = vec4(0) }
    for _, form in ipairs { "#ff0000", { 1, 0, 0 }, vec3(1, 0, 0), vec4(1, 0, 0, 1) } do
      p.color = form
      assert.equal(color(1, 0, 0, 1), p.color)
    end
    p.position, p.wide, p.size = { 1, 2 }, p.color, 3
    assert.equal(vec3(1, 2, 0), p.position)
    assert.equal(vec4(1, 0, 0, 1), p.wide)
    assert.equal("float", math.type(p.size))
  end)

  it("gains an attribute at its first write", function()
    local p = mote.particle {}
    assert_refused('unknown field "heat"', read, p, "heat")
    p.heat = 2
    assert.equal(2, p.heat)
    assert_refused('unknown field "haet" (did you mean "heat"?)', read, p, "haet")
  end)

  it("refuses a write of another type, or to its id", function()
    local p = mote.particle { hot = false }
    assert_refused("id cannot be written", write, p, "id", 1)
    assert_refused("position must be a mote.vec3, not 1", write, p, "position", 1)
    assert_refused("size must be a number, not nil", write, p, "size", nil)
    assert_refused("hot must be true or false, not 1", write, p, "hot", 1)
    assert_refused("color must be a colour", write, p, "color", vec2(1))
    assert_refused("name must be a number, a boolean, a vector or a colour", mote.particle, { name = "ember" })
    assert_refused("id must be a whole number", mote.particle, { id = 0.5 })
  end)

  it("shows that it was killed", function()
    local p = mote.particle {}
    assert_refused("call it with a colon", p.kill)
    p:kill()
    assert.is_true(p.killed)
  end)

  it("adds up the children that it asks each emitter for", function()
    local p = mote.particle()
    p:emit("sparks")
    p:emit("sparks", 2.5)
    p:emit("sparks", -4)
    p:emit("smoke", 0)
    assert.same({ sparks = 3.5 }, p.emitted)
    assert.same({}, mote.particle().emitted)
  end)

  it("lists what it sends, in order", function()
    local p = mote.particle()
    p:send("hit", 7)
    p:send("gone")
    assert.same({ { name = "hit", value = 7 }, { name = "gone", value = 0 } }, p.sent)
  end)

  it("refuses an emit or a send with no colon, no name or no number", function()
    local p = mote.particle()
    for _, method in ipairs { "emit", "send" } do
      assert_refused("call it with a colon", p[method], "sparks")
      assert_refused("the name must be", p[method], p, 3)
      assert_refused("must be a number", p[method], p, "sparks", "many")
    end
    assert.same({ {}, {} }, { p.emitted, p.sent })
  end)

  it("has collided if a test says so, which a function cannot change", function()
    local p = mote.particle { collided = true }
    assert.is_true(p.collided)
    for _, name in ipairs { "collided", "emitted", "sent", "emit", "send" } do
      assert_refused(name .. " cannot be written", write, p, name, false)
    end
    assert_refused("collided must be", mote.particle, { collided = 1 })
  end)
end)

describe("mote.env", function()
  it("starts at time zero, at the origin", function()
    local env = mote.env()
    assert.equal(0, env.time)
    assert.equal(vec3(0), env.origin)
    assert.equal(vec3(0), env.camera)
    assert.equal(vec3(1, 2, 3), env.to_world { 1, 2, 3 })
  end)

  it("converts params and nodes, and puts an unbound node at its origin", function()
    local env = mote.env {
      origin = { 1, 2, 3 },
      params = { heat = 2, wind = { 1, 0 }, tint = "#00ff00" },
      nodes = { ship = { 4, 5, 6 } },
    }
    assert.equal(2, env.params.heat)
    assert.equal(vec3(1, 0, 0), env.params.wind)
    assert.equal(color(0, 1, 0), env.params.tint)
    assert.equal(vec3(4, 5, 6), env.nodes.ship)
    assert.equal(vec3(1, 2, 3), env.nodes.moon)
  end)

  it("has a parent, with a particle's defaults and a normal", function()
    local parent =
      mote.env({ parent = { id = 3, velocity = { 1, 2 }, normal = { 0, 1, 0 }, color = "#ff0000" } }).parent
    assert.same({ 3, 0.1 }, { parent.id, parent.size })
    assert.equal(vec3(1, 2, 0), parent.velocity)
    assert.equal(vec3(0, 1, 0), parent.normal)
    assert.equal(color(1, 0, 0, 1), parent.color)
    assert.equal(vec3(0), mote.env().parent.normal)
  end)

  it("scales, turns and then moves a point into the world, and back", function()
    local env =
      mote.env { origin = { 10, 0, 0 }, rotation = mote.rotation({ 0, 0, 1 }, math.pi / 2), scale = { 2, 3, 4 } }
    particle_lists.assert_vector({ 7, 2, 4 }, env.to_world(vec3(1)), 1e-12)
    particle_lists.assert_vector({ 7, 2, 4 }, env:to_world(vec3(1)), 1e-12)
    particle_lists.assert_vector({ 1, 1, 1 }, env.to_local { 7, 2, 4 }, 1e-12)
    particle_lists.assert_vector({ 1, 1, 1 }, env:to_local { 7, 2, 4 }, 1e-12)
  end)

  it("names the nearest key to an unknown one", function()
    local env = mote.env { params = { heat = 1 } }
    assert_refused('unknown field "tme" (did you mean "time"?)', mote.env, { tme = 1 })
    assert_refused('unknown field "orign" (did you mean "origin"?)', read, env, "orign")
    assert_refused('unknown field "haet" (did you mean "heat"?)', read, env.params, "haet")
  end)
end)
