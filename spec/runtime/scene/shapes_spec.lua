local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local test_worlds = require("spec.support.test_worlds")

local shape, turn = mote.shape, particle_lists.turn

local function square_of(a, b)
  return a ^ 2 + b ^ 2
end

-- Each maps a point of its shape to numbers that are uniform and independent if the density is.
local IN_3D = {
  line = {
    shape.line { from = { 1, 2, 3 }, to = { 3, 6, 3 } },
    function(at)
      assert(math.abs(at.y - 2 * at.x) < 1e-4 and math.abs(at.z - 3) < 1e-5)
      return (at.x - 1) / 2
    end,
  },
  box = {
    shape.box { size = { 2, 4, 6 } },
    function(at)
      return at.x / 2 + 0.5, at.y / 4 + 0.5, at.z / 6 + 0.5
    end,
  },
  sphere = {
    shape.sphere { radius = 2 },
    function(at)
      local radius = particle_lists.length(at)
      return (radius / 2) ^ 3, at.z / radius / 2 + 0.5, turn(at.x, at.y)
    end,
  },
  ["sphere's surface"] = {
    shape.sphere { radius = 2, surface = true },
    function(at)
      assert(math.abs(particle_lists.length(at) - 2) < 1e-3)
      return at.z / 4 + 0.5, turn(at.x, at.y)
    end,
  },
  cone = {
    shape.cone { radius = 2, height = 4 },
    function(at)
      return (at.y / 4) ^ 3, square_of(at.x, at.z) / (at.y / 2) ^ 2, turn(at.x, at.z)
    end,
  },
  torus = {
    shape.torus { radius = 1, thickness = 1.6 },
    function(at)
      local out = math.sqrt(square_of(at.x, at.z)) - 1
      local reach, around = math.sqrt(square_of(out, at.y)), 2 * math.pi * turn(out, at.y)
      -- By Pappus, the density round the tube goes as 1 + reach × cos(around).
      return (reach / 0.8) ^ 2, (around + reach * math.sin(around)) / (2 * math.pi), turn(at.x, at.z)
    end,
  },
}

local function in_ring(inner, outer)
  return function(a, b)
    return (square_of(a, b) - inner ^ 2) / (outer ^ 2 - inner ^ 2), turn(a, b)
  end
end

local function in_rectangle(a, b)
  return a / 2 + 0.5, b / 4 + 0.5
end

local FLAT = {
  plane = { shape.plane { size = { 2, 4 } }, in_rectangle },
  disc = { shape.disc { radius = 2 }, in_ring(0, 2) },
  ring = { shape.ring { inner = 1, outer = 3 }, in_ring(1, 3) },
}

local IN_2D = test_worlds.with(FLAT, {
  box = { shape.box { size = { 2, 4, 6 } }, in_rectangle },
  sphere = { shape.sphere { radius = 2 }, in_ring(0, 2) },
  torus = { shape.torus { radius = 2, thickness = 1 }, in_ring(1.5, 2.5) },
  ["sphere's surface"] = {
    shape.sphere { radius = 2, surface = true },
    function(x, y)
      assert(math.abs(square_of(x, y) - 4) < 4e-3)
      return turn(x, y)
    end,
  },
  cone = {
    shape.cone { radius = 2, height = 4 },
    function(x, y)
      return (y / 4) ^ 2, x / y + 0.5
    end,
  },
})

describe("shapes bunch up: never", function()
  for name, share in pairs { sphere = 0.125, disc = 0.25 } do
    it(("with %g%% of a %s within half its radius"):format(100 * share, name), function()
      particle_lists.assert_share(
        share,
        particle_lists.born(100000, { shape = shape[name] { radius = 1 } }),
        function(at)
          return particle_lists.length(at) < 0.5
        end
      )
    end)
  end

  for name, case in pairs(IN_3D) do
    it("in a " .. name, function()
      particle_lists.assert_uniform(particle_lists.born(8000, { shape = case[1] }), case[2])
    end)
  end

  for name, case in pairs(FLAT) do
    it(("in a %s, which lies in XZ"):format(name), function()
      particle_lists.assert_uniform(particle_lists.born(8000, { shape = case[1] }), function(at)
        assert(at.y == 0)
        return case[2](at.x, at.z)
      end)
    end)
  end

  for name, case in pairs(IN_2D) do
    it(("in a 2D %s, which lies in XY"):format(name), function()
      particle_lists.assert_uniform(particle_lists.born(8000, { shape = case[1], plane = "xy" }), function(at)
        assert(at.z == 0)
        return case[2](at.x, at.y)
      end)
    end)
  end
end)

describe("a launch", function()
  for _, spread in ipairs { 0.01, 1, math.pi } do
    it(("fills a cone of %.2f radians evenly"):format(spread), function()
      particle_lists.assert_uniform(
        particle_lists.born(4000, { speed = 2, direction = { 0, 0, -5 }, spread = spread }),
        function(_, p)
          local v = p.velocity
          assert(math.abs(particle_lists.length(v) - 2) < 1e-3)
          local off_axis = math.atan(math.sqrt(square_of(v.x, v.y)), -v.z)
          return (1 - math.cos(off_axis)) / (1 - math.cos(spread)), turn(v.x, v.y)
        end
      )
    end)
  end

  it("fills a fan evenly in 2D", function()
    local fields = { plane = "xy", speed = 2, direction = { 3, 0 }, spread = 2 }
    particle_lists.assert_uniform(particle_lists.born(4000, fields), function(_, p)
      assert(p.velocity.z == 0 and math.abs(particle_lists.length(p.velocity) - 2) < 1e-3)
      return math.atan(p.velocity.y, p.velocity.x) / 4 + 0.5
    end)
  end)

  it("adds `velocity` to `speed` along a direction of any length", function()
    local p = particle_lists.born(1, { speed = -10, direction = { 3, 4, 0 }, velocity = { 1, 1, 1 } })[1]
    particle_lists.assert_vector({ -5, -7, 1 }, p.velocity)
  end)

  it("goes outward from the centre of a shape, wherever `offset` puts it", function()
    local fields = { shape = shape.box { size = 2 }, offset = { 5, 0, 0 }, direction = "outward", speed = 3 }
    for _, p in ipairs(particle_lists.born(100, fields)) do
      local away = p.position - mote.vec3(5, 0, 0)
      particle_lists.assert_vector(away * (3 / particle_lists.length(away)), p.velocity)
    end
  end)

  it("goes outward from a point in all directions alike", function()
    particle_lists.assert_uniform(particle_lists.born(4000, { direction = "outward", speed = 1 }), function(_, p)
      return p.velocity.x / 2 + 0.5, turn(p.velocity.y, p.velocity.z)
    end)
  end)
end)
