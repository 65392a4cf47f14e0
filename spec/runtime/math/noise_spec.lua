local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")

local m, vec2, vec3 = mote.math, mote.vec2, mote.vec3

local SEED = tonumber(os.getenv("MOTE_SEED")) or 1
local AXES = { vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1) }

local function points(count)
  math.randomseed(SEED)
  local made = {}
  for index = 1, count do
    made[index] = (vec3(math.random(), math.random(), math.random()) - 0.5) * 200
  end
  return made
end

-- The whole points of a square around zero, in the form of particles.
local function cells(half)
  local made = {}
  for x = -half, half - 1 do
    for y = -half, half - 1 do
      made[#made + 1] = { id = #made, position = vec2(x, y) }
    end
  end
  return made
end

local function mean(list, measure)
  local sum = 0
  for _, item in ipairs(list) do
    sum = sum + measure(item)
  end
  return sum / #list
end

local function slope(f, point, axis)
  return (f(point + axis * 1e-6) - f(point - axis * 1e-6)) / 2e-6
end

describe("mote.math.hash", function()
  it("is 24 bits in [0, 1), and not zero at zero", function()
    for n = -50, 50 do
      local bits = math.tointeger(m.hash(n) * 2 ^ 24)
      assert.is_true(bits > 0 and bits < 1 << 24)
    end
  end)

  it("floors its arguments and takes them modulo 2^32", function()
    assert.equal(m.hash(2, -3), m.hash(2.9, -2.1))
    assert.equal(m.hash(-1), m.hash(0xffffffff))
    assert.equal(m.hash(5), m.hash(5 + 2 ^ 40))
    assert.equal(m.hash(0), m.hash(1e300))
  end)

  it("takes a vector for its components", function()
    assert.equal(m.hash(1, 2, 3), m.hash(vec2(1, 2), 3))
    assert.equal(m.hash(1, 2, 0), m.hash { 1, 2 })
    assert.not_equal(m.hash(1, 2, 0), m.hash(1, 2))
  end)

  it("is uniform, and tells nothing of a neighbouring or mirrored cell", function()
    local square = cells(32)
    particle_lists.assert_uniform(square, function(at)
      return m.hash(at.x, at.y), m.hash(at.x + 1, at.y), m.hash(at.x, at.y + 1)
    end)
    particle_lists.assert_uniform(square, function(at)
      local x, y = at.x + 33, at.y + 100
      return m.hash(x, y), m.hash(y, x), m.hash(-x, -y)
    end)
  end)
end)

describe("mote.math.noise", function()
  it("takes 0 for an axis that is left out", function()
    assert.equal(m.noise(vec3(0.3, 0, 0)), m.noise(0.3))
    assert.equal(m.noise(0.3, 0.7, 0), m.noise(vec2(0.3, 0.7)))
  end)

  it("is centred on zero, and fills about -1 to 1", function()
    local sample, peak = points(4000), 0
    assert.near(0, mean(sample, m.noise), 0.025)
    for _, point in ipairs(sample) do
      peak = math.max(peak, math.abs(m.noise(point)))
    end
    assert.near(1, peak, 0.3)
  end)

  it("varies as much at whole coordinates as between them", function()
    local whole = mean(cells(20), function(cell)
      return m.noise(cell.position) ^ 2
    end)
    local anywhere = mean(points(1600), function(point)
      return m.noise(point) ^ 2
    end)
    assert.near(1, math.sqrt(whole / anywhere), 0.3)
  end)
end)

describe("mote.math.curl", function()
  it("has a mean length of 1, and favours no direction", function()
    local flows = points(4000)
    for index, point in ipairs(flows) do
      flows[index] = m.curl(point)
    end
    assert.near(1, mean(flows, m.length), 0.05)
    for axis = 1, 3 do
      local drift = mean(flows, function(flow)
        return flow[axis]
      end)
      assert.near(0, drift, 0.05)
    end
  end)

  it("has no divergence", function()
    for _, point in ipairs(points(200)) do
      local divergence = 0
      for index, axis in ipairs(AXES) do
        divergence = divergence + slope(m.curl, point, axis)[index]
      end
      assert.near(0, divergence, 1e-5)
    end
  end)

  it("has no step or crease along a line through many cells, and nor has noise", function()
    local STEP, MOST_BEND = 1e-3, 300
    local start, way = points(1)[1], m.normalize { 3, 2, 1 }
    local older, old
    for index = 1, 5000 do
      local point = start + way * (index * STEP)
      local new = mote.vec4(m.curl(point))
      new.w = m.noise(point)
      if older then assert.is_true(m.length(new - old * 2 + older) < MOST_BEND * STEP ^ 2) end
      older, old = old, new
    end
  end)
end)

describe("on the GPU", function()
  local COUNT = 2000
  local TO_CORNER = vec3(0.3125, 0.140625, 0.546875)

  -- Runs `init` on particles that are scattered over a box, and then in the VM on those same places.
  local function each_pair(size, attributes, init, check)
    local fields = { shape = mote.shape.box { size = { size, size, size } }, attributes = attributes, init = init }
    for _, on_gpu in ipairs(particle_lists.born(COUNT, fields, { seed = SEED })) do
      local in_vm = mote.particle { id = on_gpu.id, position = on_gpu.position }
      init(in_vm)
      check(in_vm, on_gpu)
    end
  end

  it("hash gives the VM's very bits, for integers, floats and vectors of any sign and size", function()
    local function init(p)
      local n = p.id - 1000
      p.whole = mote.vec4(m.hash(n), m.hash(n, -n, 7), m.hash(n * 2000003), m.hash(n & 0xffffffff, 1, 2, 3))
      p.real = mote.vec4(m.hash(n / 4), m.hash(p.position), m.hash(n * 8388608.0), m.hash(vec2(n, 0.5), n * 2.0 ^ 70))
    end
    each_pair(1e5, { whole = mote.vec4(0), real = mote.vec4(0) }, init, function(in_vm, on_gpu)
      assert.equal(in_vm.whole, on_gpu.whole)
      assert.equal(in_vm.real, on_gpu.real)
    end)
  end)

  it("noise and curl give the VM's values, also where the lattice's axes tie", function()
    local function init(p)
      local point = p.id % 2 == 0 and p.position or vec3(p.id % 7, p.id % 11, p.id % 13) / 4 - TO_CORNER
      p.height, p.flow = m.noise(point), m.curl(point)
    end
    each_pair(20, { height = 0, flow = vec3(0) }, init, function(in_vm, on_gpu)
      assert.near(in_vm.height, on_gpu.height, 2e-5)
      particle_lists.assert_vector(in_vm.flow, on_gpu.flow, 1e-4)
    end)
  end)
end)
