local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")

local COUNT, ARC = 8000, 2

local function born(shape, plane)
  return particle_lists.born(COUNT, { shape = shape, plane = plane, direction = "outward", speed = 1 })
end

-- How far through the arc a point is, anticlockwise about +Y.
local function through_arc(at)
  return math.atan(-at.z, at.x) / ARC
end

local function from_axis(at)
  return math.sqrt(at.x ^ 2 + at.z ^ 2)
end

describe("a cylinder", function()
  it("is filled evenly, and sends particles away from its axis", function()
    local particles = born(mote.shape.cylinder { radius = 2, height = 3 })
    particle_lists.assert_uniform(particles, function(at)
      return (from_axis(at) / 2) ^ 2, particle_lists.turn(at.x, at.z), at.y / 3 + 0.5
    end)
    particle_lists.assert_all(particles, function(at, p)
      return particle_lists.length(p.velocity - mote.vec3(at.x, 0, at.z) / from_axis(at)) < 1e-3
    end)
  end)

  it("can be a part of its wall alone", function()
    local particles = born(mote.shape.cylinder { radius = 2, surface = true, arc = ARC })
    particle_lists.assert_all(particles, function(at)
      return math.abs(from_axis(at) - 2) < 1e-4
    end)
    particle_lists.assert_uniform(particles, function(at)
      return through_arc(at), at.y + 0.5
    end)
  end)

  it("is a rectangle in 2D", function()
    particle_lists.assert_uniform(born(mote.shape.cylinder { radius = 2, height = 3 }, "xy"), function(at)
      return at.x / 4 + 0.5, at.y / 3 + 0.5
    end)
  end)
end)

describe("a hemisphere", function()
  it("is filled evenly", function()
    particle_lists.assert_uniform(born(mote.shape.hemisphere { radius = 2 }), function(at)
      local distance = particle_lists.length(at)
      return (distance / 2) ^ 3, at.y / distance, particle_lists.turn(at.x, at.z)
    end)
  end)

  it("is half a disc in 2D", function()
    particle_lists.assert_uniform(born(mote.shape.hemisphere {}, "xy"), function(at)
      return at.x ^ 2 + at.y ^ 2, 2 * particle_lists.turn(at.x, at.y)
    end)
  end)
end)

describe("an arc", function()
  for _, kind in ipairs { "sphere", "hemisphere", "disc", "ring", "cone", "cylinder", "torus" } do
    it("of a " .. kind .. " runs anticlockwise from +X", function()
      particle_lists.assert_uniform(born(mote.shape[kind] { arc = ARC }), through_arc)
      if kind == "cone" or kind == "cylinder" then return end
      particle_lists.assert_uniform(born(mote.shape[kind] { arc = ARC }, "xy"), function(at)
        return math.atan(at.y, at.x) / ARC
      end)
    end)
  end

  it("is the same in a stateless emitter", function()
    local shape = mote.shape.cylinder { arc = ARC }
    particle_lists.assert_uniform(particle_lists.born(COUNT, { shape = shape, stateless = true }), through_arc)
  end)

  it("in degrees is refused, with advice", function()
    assert.error_matches(function()
      mote.shape.disc { arc = 90 }
    end, "write math.rad(90)", 1, true)
  end)
end)
