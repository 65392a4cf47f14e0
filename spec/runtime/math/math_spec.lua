local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")

local m, vec2, vec3, vec4, color = mote.math, mote.vec2, mote.vec3, mote.vec4, mote.color

describe("mote.math", function()
  it("measures vectors of each size", function()
    assert.equal(11, m.dot(vec2(1, 2), vec2(3, 4)))
    assert.equal(70, m.dot(vec4(1, 2, 3, 4), vec4(5, 6, 7, 8)))
    assert.equal(7, m.length(vec3(2, -3, 6)))
    assert.equal(2, m.length(vec4(1)))
    assert.equal(5, m.distance(vec2(1, 1), vec2(4, 5)))
  end)

  it("does not wrap around on large integer components", function()
    assert.equal(2.0 ^ 40, m.length(vec2(1 << 40, 0)))
  end)

  it("crosses by the right hand", function()
    assert.equal(vec3(0, 0, 1), m.cross(vec3(1, 0, 0), vec3(0, 1, 0)))
    assert.equal(vec3(-3, 6, -3), m.cross({ 1, 2, 3 }, { 4, 5, 6 }))
  end)

  it("normalizes into a new vector, and leaves zero as it is", function()
    particle_lists.assert_vector({ 0.6, 0, -0.8 }, m.normalize(vec3(3, 0, -4)), 1e-12)
    local zero = vec2(0)
    assert.equal(zero, m.normalize(zero))
    assert.is_false(rawequal(zero, m.normalize(zero)))
  end)

  it("takes a list of two for a vec3, unless it is beside a vec2", function()
    assert.equal(vec3(0, 1, 0), m.normalize { 0, 2 })
    assert.equal(vec2(1, 2), m.mix({ 0, 0 }, vec2(2, 4), 0.5))
    assert.equal(5, m.dot({ 1, 2 }, vec3(1, 2, 3)))
  end)

  it("mixes numbers, vectors and colours, beyond the ends too", function()
    assert.equal(8, m.mix(2, 6, 1.5))
    assert.equal(vec3(1, 2, 3), m.mix(0, vec3(2, 4, 6), 0.5))
    assert.equal(vec2(2, 5), m.mix(2, 6, vec2(0, 0.75)))
    assert.equal(color(0.75, 0, 0.25, 0.75), m.mix(color("#ff0000"), { 0, 0, 1, 0 }, 0.25))
  end)

  it("clamps each component, and keeps integers whole", function()
    assert.equal("integer", math.type(m.clamp(7, 0, 5)))
    assert.equal(vec3(0, 0.5, 2), m.clamp(vec3(-1, 0.5, 3), 0, { 1, 1, 2 }))
    assert.equal(color(1, 0, 0.5, 1), m.clamp(color(2, -1, 0.5), 0, 1))
    assert.equal(1, m.clamp(0, 3, 1))
  end)

  it("steps smoothly in either direction, and sharply between equal edges", function()
    assert.equal(vec4(0, 5 / 32, 0.5, 1), m.smoothstep(2, 6, vec4(1, 3, 4, 7)))
    assert.equal(27 / 32, m.smoothstep(6, 2, 3))
    assert.equal(vec3(0, 1, 1), m.smoothstep(2, 2, vec3(1, 2, 3)))
  end)

  for message, call in pairs {
    ["dot: argument 2 must be a mote.vec3, not a mote.vec2"] = { m.dot, vec3(1), vec2(1) },
    ["dot: argument 1 must be a mote.vec2, not a table"] = { m.dot, { 1, 2, 3 }, vec2(1) },
    ["cross: argument 1 must be a mote.vec3, not a mote.vec2"] = { m.cross, vec2(1), vec2(1) },
    ["length: argument 1 must be a vector, not 3"] = { m.length, 3 },
    ["normalize: argument 1 must be a vector, not a table"] = { m.normalize, { 1, "2" } },
    ["mix: argument 3 must be a number, a vector or a mote.color, not nil"] = { m.mix, 1, 2 },
    ["clamp: argument 2 must be a number or a colour, not a mote.vec3"] = { m.clamp, color(1, 1, 1), vec3(0), 1 },
    ["hash: takes 1 to 4 arguments, not 0"] = { m.hash },
    ['hash: argument 2 must be a number or a vector, not "2"'] = { m.hash, 1, "2" },
    ["noise: argument 2 must be a number, not true"] = { m.noise, 1, true },
    ["curl: argument 1 must be a mote.vec2 or a mote.vec3, not a mote.vec4"] = { m.curl, vec4(1) },
  } do
    it("says " .. message, function()
      local _, raised = pcall(table.unpack(call))
      assert.matches("math_spec.lua:%d+: mote.math.", raised)
      assert.matches(message, raised, 1, true)
    end)
  end
end)
