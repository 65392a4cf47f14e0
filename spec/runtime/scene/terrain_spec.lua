local Experiment = require("spec.support.experiment")
local assets = require("spec.support.assets")
local mote = require("mote")
local particle_lists = require("spec.support.particle_lists")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local vec3, near, length = mote.vec3, particle_lists.assert_vector, particle_lists.length

local function count_moved(experiment, seconds)
  local before, moved = experiment.emitter:particles(), 0
  for index, p in ipairs(experiment:run(seconds)) do
    if p.position ~= before[index].position or length(p.velocity) > 0 then moved = moved + 1 end
  end
  return moved
end

-- The faces of an OBJ as triangles, read here so that the reader and the bake are not their own judges.
local function triangles_of(path)
  local corners, triangles = {}, {}
  for line in io.lines(path) do
    local x, y, z = line:match("^v%s+(%S+)%s+(%S+)%s+(%S+)")
    if x then corners[#corners + 1] = vec3(tonumber(x), tonumber(y), tonumber(z)) end
    local face = {}
    for index in (line:match("^f(%s.*)") or ""):gmatch("%s(%d+)") do
      face[#face + 1] = corners[tonumber(index)]
      if #face > 2 then triangles[#triangles + 1] = { face[1], face[#face - 1], face[#face] } end
    end
  end
  return triangles
end

-- The highest point of a mesh over x and z, and the y of its normal there.
local function top_at(triangles, x, z)
  local top, upness
  for _, triangle in ipairs(triangles) do
    local a, b, c = table.unpack(triangle)
    local area = (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)
    local u = ((z - a.z) * (c.x - a.x) - (x - a.x) * (c.z - a.z)) / area
    local v = ((b.z - a.z) * (x - a.x) - (b.x - a.x) * (z - a.z)) / area
    local y = a.y + u * (b.y - a.y) + v * (c.y - a.y)
    if u >= 0 and v >= 0 and u + v <= 1 and y > (top or -math.huge) then
      top, upness = y, math.abs(area) / length(mote.math.cross(b - a, c - a))
    end
  end
  return top, upness
end

local function with_file(name, title, body)
  it(title, function()
    body(assets.shared(name, pending))
  end)
end

for _, way in ipairs(Experiment.WAYS) do
  describe("uneven ground that is " .. way.name .. ":", function()
    local experiment
    before_each(function()
      experiment = Experiment.new(way)
    end)

    local function rain(count, fields)
      return experiment:start(particle_lists.burst(count, test_worlds.with({ direction = { 0, -1, 0 } }, fields)))
    end

    it("a height map has u along X and v along Z, and nothing beyond its edge", function()
      local ramp = mote.field {
        resolution = { 5, 3 },
        fill = function(u, v)
          return 3 * u + v
        end,
      }
      experiment:collider("heightmap", { field = ramp, size = { 4, 2, 8 }, position = { 10, 1, 0 }, stick = true })
      local particles = experiment:throw({ 11, 20, -2 }, { 0, -30, 0 }):throw({ 12.1, 20, 0 }, { 0, -30, 0 }):run(1)
      near({ 11, 1 + 2 * (3 * 0.75 + 0.25), -2 }, particles[1].position)
      near({ 12.1, -10, 0 }, particles[2].position, 1e-3)
    end)

    it("ground that is raised by `set` lifts what lies on it", function()
      local ground = mote.field { resolution = { 3, 3 } }
      experiment
        :gravity()
        :collider("heightmap", { field = ground, size = { 8, 1, 8 }, friction = 1 })
        :throw({ 0, 1, 0 })
        :run(1)
      ground:set(1, 1, 0.01)
      near({ 0, 0.01, 0 }, experiment:run(1)[1].position, 1e-3)
    end)

    it("a mesh has its own position, rotation and scale", function()
      local file = scratch.folder():write("box.obj", assets.box({ 0, -1, -1 }, { 2, 1, 1 }))
      local rotation = mote.rotation({ 0, 0, 1 }, math.pi / 2)
      experiment:collider("mesh", { file = file, position = { 5, 1, 0 }, rotation = rotation, scale = 3, stick = true })
      near({ 5.5, 7, 0 }, experiment:throw({ 5.5, 20, 0 }, { 0, -30, 0 }):run(1)[1].position, 1e-3)
    end)

    local function hills(path, material)
      local field = mote.field(path)
      experiment:collider("heightmap", test_worlds.with({ field = field, size = { 32, 4, 32 } }, material))
      return function(at)
        return at.y - 4 * field:sample(at.x / 32 + 0.5, at.z / 32 + 0.5, 0)
      end
    end

    with_file("images/heightmap.png", "rain comes to rest on real hills, and is never under them", function(path)
      local clearance = hills(path, { bounce = 0.3, friction = 1.5 })
      experiment:gravity()
      rain(300, { shape = mote.shape.plane { size = 20 }, offset = { 0, 5, 0 } }):watch(2, function(particles)
        for _, p in ipairs(particles) do
          assert(clearance(p.position) > -5e-3, clearance(p.position))
        end
      end)
      particle_lists.assert_all(experiment:run(4), function(at)
        return math.abs(clearance(at)) < 1e-3
      end)
      assert.equal(0, count_moved(experiment, 1))
    end)

    with_file("images/heightmap.png", "what slides on real hills gains no energy", function(path)
      hills(path, {})
      experiment:gravity()
      rain(300, { shape = mote.shape.plane { size = 20 }, offset = { 0, 4, 0 } }):watch(4, function(particles)
        for _, p in ipairs(particles) do
          local reach = p.position.y + length(p.velocity) ^ 2 / (2 * Experiment.G)
          assert(reach < 4.01, reach)
        end
      end)
    end)

    with_file("images/heightmap.png", "shots at 200 m/s stop at the first of the real hills", function(path)
      local clearance = hills(path, { stick = true })
      rain(200, { offset = { 0, 4.1, 0 }, spread = 1.2, speed = 200 })
      particle_lists.assert_all(experiment:run(1 / 6), function(at)
        for step = 0, 200 do
          if clearance(mote.math.mix(vec3(0, 4.1, 0), at, step / 200)) < -0.1 then return false end
        end
        return math.abs(clearance(at)) < 1e-3
      end)
      assert.equal(0, count_moved(experiment:gravity { 0, 30, 0 }, 0.5))
    end)

    with_file("meshes/cube.obj", "rain comes to rest on a real cube", function(path)
      experiment:gravity():collider("mesh", { file = path, bounce = 0.4, friction = 0.5 })
      particle_lists.assert_all(
        rain(100, { shape = mote.shape.plane { size = 2.5 }, offset = { 7, 4, 0 } }):run(2),
        function(at)
          return math.abs(at.y - 3) < 1e-3
        end
      )
      assert.equal(0, count_moved(experiment, 1))
    end)

    with_file("meshes/spot_quadrangulated.obj", "shots at 200 m/s stick to the back of a real cow", function(path)
      experiment:collider("mesh", { file = path, stick = true })
      rain(60, { shape = mote.shape.plane { size = { 1, 0, 1.8 } }, offset = { 0, mote.range(2, 8), 0 }, speed = 200 })
      local triangles, hits, stuck = triangles_of(path), 0, experiment:run(1 / 6)
      for index, p in ipairs(experiment:gravity({ 9, 9, 0 }):run(0.5)) do
        local top, upness = top_at(triangles, stuck[index].position.x, stuck[index].position.z)
        if top and upness > 0.5 then
          near(stuck[index].position, p.position, 0)
          assert.near(top, p.position.y, 0.01)
          hits = hits + 1
        end
      end
      assert.is_true(hits > 15)
    end)

    with_file("meshes/spot_quadrangulated.obj", "a real cow keeps particles in, until they rest", function(path)
      experiment:gravity():collider("mesh", { file = path, inside = true, bounce = 0.5, friction = 0.8 })
      particle_lists.assert_all(rain(200, { offset = { 0, 0, 0.3 }, spread = math.pi, speed = 30 }):run(4), function(at)
        return math.abs(at.x) < 0.48 and at.y > -0.74 and at.z > -0.67 and at.z < 1.05
      end)
      assert.equal(0, count_moved(experiment, 0.5))
    end)
  end)
end
