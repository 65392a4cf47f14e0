local assets = require("spec.support.assets")
local canvas = require("spec.support.canvas")
local foreign = require("spec.support.foreign")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local function wave(numbers, t)
  return math.sin(t + numbers[1]) * math.pi * numbers[2] * numbers[3] + numbers[4]
end

-- Steps one particle through a cycle by the player's rules, and calls `see(life, position, size)` while it shows.
local function play(particle, force, see)
  local start, most = particle.props[1], particle.props[2]
  local position, last = { table.unpack(particle.zero_pos) }, { 0, 0, 0 }
  for life = math.max(start, -1), math.floor(most) do
    local mass = wave(particle.mass, life / most)
    for axis = 1, 3 do
      local step = position[axis] - last[axis] + (force[axis] - (axis == 3 and 1 or 0)) * mass * 0.05
      last[axis] = position[axis]
      position[axis] = life <= 0 and particle.zero_pos[axis]
        or life <= 1 and particle.one_pos[axis]
        or last[axis] + step
    end
    see(life + 1, position, math.max(wave(particle.size, (life + 1) / most), 0))
  end
end

-- Five stretches of age, each with a tally of x, y, z and size.
local function ages(span)
  local bins, width = {}, span // 5
  for index = 1, 5 do
    bins[index] = { x = foreign.tally(), y = foreign.tally(), z = foreign.tally(), size = foreign.tally() }
  end
  return bins,
    function(steps, values, weight)
      local bin = bins[(steps - 0.5) // width + 1]
      for name, value in pairs(bin and values or {}) do
        bin[name].add(value, weight)
      end
    end
end

-- The GPU does not report sizes, so they are worked out from the file's fields, as the reference defines those.
local function size_rules(path)
  local function keep(fields)
    return fields
  end
  local function range(low, high)
    return function()
      return low + (high - low) * math.random()
    end
  end
  local function draw(value)
    return type(value) == "function" and value() or value
  end
  local plain = setmetatable({ effect = keep, wave = keep, range = range }, {
    __index = function(_, name)
      return name == "choice" and keep or { gravity = keep, box = keep, sphere = keep, disc = keep, ring = keep }
    end,
  })
  local effect = assert(loadfile(path, "t", {
    require = function()
      return plain
    end,
  }))()
  return function(index, t)
    local size, over = draw(effect.emitters[index].size), effect.emitters[index].size_over_life
    local sine = over and math.sin(2 * math.pi * over.frequency * t + draw(over.phase))
    return math.max(size * (over and draw(over.offset) + draw(over.amplitude) * sine or 1), 0)
  end
end

-- Compares the steady state of some particles of the table with that of the emitters whose names match `pattern`.
local function assert_fits(path, pattern, particles, force, span)
  local expected, add_expected = ages(span)
  local count = 0
  for _, particle in ipairs(particles) do
    local share = 1 / (particle.props[2] // 1 + 1 - particle.props[1])
    play(particle, force, function(life, position, size)
      count = count + share
      add_expected(life - 1, { x = position[1], y = position[3], z = -position[2], size = size }, share)
    end)
  end

  local world, size_of, looks = test_worlds.world(), size_rules(path), 12
  local fx, actual, add_actual = world:spawn(path), ages(span)
  local alive = 0
  world:advance(span / 40)
  for _ = 1, looks do
    world:advance(span / 250)
    for index, emitter in ipairs(fx:emitters()) do
      for _, p in ipairs(emitter.name:find(pattern) and emitter:particles() or {}) do
        local at, size = p.position, size_of(index, p.age / p.lifetime)
        add_actual(p.age * 60, { x = at.x, y = at.y, z = at.z, size = size }, 1 / looks)
        alive = alive + 1 / looks
      end
    end
  end
  assert.near(count, alive, 0.1 * count)
  for age, bin in ipairs(expected) do
    assert.near(bin.x.count, actual[age].x.count, 0.1 * bin.x.count, "the count at age " .. age)
    for name, tally in pairs(bin) do
      foreign.assert_alike(tally, actual[age][name], 0.1, 0.01, ("%s at age %d"):format(name, age))
    end
  end
end

local function between(low, high)
  return low + (high - low) * math.random()
end

local function direction()
  local z, turn = between(-1, 1), between(0, 2 * math.pi)
  return mote.vec3(math.sqrt(1 - z * z) * math.cos(turn), math.sqrt(1 - z * z) * math.sin(turn), z)
end

-- `make()` gives a first position, a step, and other changes.
local function batch(count, emitter, make)
  local particles = {}
  for index = 1, count do
    local from, step, changes = make(index)
    local to, props = from + step, { -math.random(0, 80), between(50, 90), emitter, 0 }
    local particle = { zero_pos = { from.x, from.y, from.z }, one_pos = { to.x, to.y, to.z }, props = props }
    particles[index] = test_worlds.with(test_worlds.with(foreign.WFX_PARTICLE, particle), changes)
  end
  return particles
end

local TABLES = {
  ["sine curves of size and mass"] = function()
    local changes = { mass = { 0.3, 0.5, -2, 1.5 }, size = { -0.4, 1.2, 10, 12 } }
    return mote.vec3(between(-4, 4), between(10, 12), 3), mote.vec3(between(0, 0.5), -0.2, between(0.2, 1)), changes
  end,
  ["curves that differ for each particle"] = function()
    local changes = { mass = { 0, 0, 0, between(0.2, 2) }, size = { between(0, 1), 1, between(1, 3), between(2, 6) } }
    return mote.vec3(0, 0, 0), direction() * between(0.5, 1), changes
  end,
  ["a shell that flies outward"] = function()
    local way = direction()
    return way * 10 + mote.vec3(5, 0, 20), way * between(0.2, 0.4)
  end,
  ["a ring that flies inward"] = function()
    local turn = between(0, 2 * math.pi)
    local way = mote.vec3(math.cos(turn), math.sin(turn), 0)
    return way * 30, way * -0.2 + mote.vec3(0, 0, 0.3)
  end,
  ["two sources"] = function(index)
    local side = index % 3 == 0 and 1 or -1
    return mote.vec3(40 * side + between(-1, 1), 0, 0), mote.vec3(-0.3 * side, between(-0.2, 0.2), 1)
  end,
}

describe("an imported .wfx", function()
  local folder
  before_each(function()
    folder = scratch.folder()
    math.randomseed(7)
  end)

  local function import(...)
    return foreign.import(folder, folder:write("in.wfx", foreign.wfx(...)))
  end

  it("is judged by rules that give the known path of a falling flake", function()
    local flake = { zero_pos = { 0, 0, 100 }, one_pos = { 0, 0, 100 }, mass = { 0, 0, 1, 1 } }
    local heights = {}
    play(test_worlds.with(foreign.WFX_PARTICLE, flake), { 0, 0, 0 }, function(life, position)
      heights[life] = position[3]
    end)
    assert.near(41.2, heights[50], 1e-6)
  end)

  for name, make in pairs(TABLES) do
    it("fits " .. name, function()
      local particles = batch(2000, 0, make)
      assert_fits(import(particles), "", particles, { 0, 0, 0 }, 70)
    end)
  end

  it("gives each emitter its own force and status", function()
    local make, all = TABLES["sine curves of size and mass"], {}
    local batches = { batch(1500, 0, make), batch(1500, 1, make), batch(100, 2, make) }
    for _, particles in ipairs(batches) do
      table.move(particles, 1, #particles, #all + 1, all)
    end
    local path = import(all, '{"status": [1, true, false], "forces": [[1, 0, 0], [0, -2, 3], [0, 0, 0]]}')
    assert_fits(path, "^emitter1", batches[1], { 1, 0, 0 }, 70)
    assert_fits(path, "^emitter2", batches[2], { 0, -2, 3 }, 70)
    local world = test_worlds.world()
    local fx = world:spawn(path)
    world:advance(1)
    assert.equal(0, fx:emitter("emitter3"):count())
  end)

  it("keeps together the particles that come back together, and lists their bounce", function()
    local path, said = import(batch(50, 0, function()
      return mote.vec3(), direction(), { props = { -30, 59, 0, 0.5 } }
    end))
    assert.matches("Bounces", said)
    local world, counts = test_worlds.world(), {}
    local emitter = world:spawn(path):emitter(1)
    for index = 1, 6 do
      world:advance(index == 1 and 0.25 or 0.5)
      counts[index] = emitter:count()
    end
    assert.same({ 0, 50, 50, 0, 50, 50 }, counts)
  end)

  it("plays frames down a column, at the curve's size, added below blend_index and mixed from it", function()
    local texture = assets.png {
      width = 2,
      type = "rgb",
      { 100, 0, 0, 0, 0, 100 },
      { 0, 100, 0, 100, 100, 0 },
    }
    local function at(x, u)
      local place = { x, 0, 0 }
      return { zero_pos = place, one_pos = place, size = { 0, 1, 4, 10 }, offset = { u, 1, 0.5, 2 } }
    end
    local world = test_worlds.world()
    world:spawn((import({ at(-16, 0), at(16, 0.5) }, '{"blend_index": 1}', texture)))
    local target = mote.target { width = 64, height = 64, format = "rgba8" }
    for _, moment in ipairs { { 0.25, { 132, 32, 32 }, { 0, 0, 100 } }, { 0.75, { 32, 132, 32 }, { 100, 100, 0 } } } do
      world:advance(moment[1] == 0.25 and 0.25 or 0.5)
      target:clear("#202020")
      world:draw(mote.camera { position = { 0, 0, 100 }, height = 64 }, target)
      local picture, width = target:image(), 0
      canvas.assert_pixel(moment[2], picture, 16, 32, 1.5)
      canvas.assert_pixel(moment[3], picture, 48, 32, 1.5)
      for x = 32, 63 do
        width = width + (picture:pixel(x, 32) ~= 32 and 1 or 0)
      end
      assert.near(wave({ 0, 1, 4, 10 }, moment[1]), width, 1.5)
    end
  end)

  -- A sample's table. gzip unpacks a zlib stream's body behind its own header, and then misses the checksum.
  local function table_of(path)
    local file <close> = assert(io.open(path, "rb"))
    local bytes, at, particles = file:read("a"), 19, {}
    while ("<I4"):unpack(bytes, at) ~= 0 do
      local following, start, length, flags, rest = ("<I4I4I4I2"):unpack(bytes, at)
      local name = ("<s2"):unpack(bytes, rest + (flags == 8 and 8 or 4)):gsub(".", function(letter)
        return string.char(255 - letter:byte())
      end)
      local default = foreign.WFX_PARTICLE[name:sub(1, -5)]
      if default then
        local packed = folder:write("map.gz", "\31\139\8\0\0\0\0\0\0\0" .. bytes:sub(start + 3, start + length))
        local pipe <close> = assert(io.popen("gzip -dc 2>/dev/null <" .. scratch.quote(packed)))
        local pixels, format = pipe:read("a"):match("^.-\n.-\n.-\n(.*)$"), "<" .. ("f"):rep(#default)
        for index = 1, 4096 do
          particles[index] = particles[index] or {}
          particles[index][name:sub(1, -5)] = { format:unpack(pixels, 1 + (index - 1) * 4 * #default) }
        end
      end
      at = following + 1
    end
    return particles
  end

  it("fits the fire and the smoke of default.wfx #slow", function()
    local sample = assets.shared("wfx/default.wfx", pending)
    local path, particles = foreign.import(folder, sample), table_of(sample)
    assert_fits(path, "_1$", table.move(particles, 1, 2048, 1, {}), { 0, 0, 0 }, 85)
    assert_fits(path, "_2$", table.move(particles, 2049, 4096, 1, {}), { 0, 0, 0 }, 120)
  end)

  it("fits snow2.wfx #slow", function()
    local sample = assets.shared("wfx/snow2.wfx", pending)
    assert_fits(foreign.import(folder, sample), "", table_of(sample), { 0, 0, 0 }, 320)
  end)
end)
