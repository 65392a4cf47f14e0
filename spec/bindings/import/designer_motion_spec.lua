local assets = require("spec.support.assets")
local foreign = require("spec.support.foreign")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local STEP = 1 / 240

-- The format's own rules, in its own axes. `random()` is from -1 to 1. Gives a function from a later age to a place.
local function born(keys, random)
  local function draw(name, variance)
    return (keys[name] or 0) + (keys[variance or name .. "Variance"] or 0) * random()
  end
  local angle, life, flip = math.rad(draw("angle")), draw("particleLifespan"), keys.yCoordFlipped or 1
  if keys.emitterType == 1 then
    local start, finish, turning = draw("maxRadius"), draw("minRadius"), math.rad(draw("rotatePerSecond"))
    return function(age)
      local radius, bearing = start + (finish - start) * age / life, angle + turning * age
      return -radius * math.cos(bearing), -radius * math.sin(bearing) * flip
    end,
      life
  end
  local x, y = draw("none", "sourcePositionVariancex"), draw("none", "sourcePositionVariancey")
  local speed, clock = draw("speed"), 0
  local vx, vy = speed * math.cos(angle), speed * math.sin(angle)
  local radial = draw("radialAcceleration", "radialAccelVariance")
  local tangential = draw("tangentialAcceleration", "tangentialAccelVariance")
  return function(age)
    while clock < age - STEP / 2 do
      local away = math.max(math.sqrt(x * x + y * y), 1e-9)
      vx = vx + ((keys.gravityx or 0) + (radial * x - tangential * y) / away) * STEP
      vy = vy + ((keys.gravityy or 0) + (radial * y + tangential * x) / away) * STEP
      x, y, clock = x + vx * STEP * flip, y + vy * STEP * flip, clock + STEP
    end
    return x, y
  end,
    life
end

-- Calls `look(age, particles)` at five ages of particles that are born together.
local function follow(path, count, span, look)
  local world = test_worlds.world()
  local emitter = world:spawn(path):emitter(1)
  emitter:set_active(false)
  emitter:emit(count)
  local frames = math.floor(span * 12)
  for part = 1, 5 do
    test_worlds.run(world, frames / 60)
    look(part * frames / 60, emitter:particles())
  end
end

-- Holds the count and the places to those of the rules. `up` turns the format's Y into the effect's.
local function assert_same_cloud(path, keys, up)
  math.randomseed(1)
  local function random()
    return 2 * math.random() - 1
  end
  local originals = {}
  while #originals < 1000 do
    local place, life = born(keys, random)
    if life > 0 then originals[#originals + 1] = { place = place, life = life } end
  end
  local function tallies()
    return { x = foreign.tally(), y = foreign.tally(), distance = foreign.tally() }
  end
  local function add(to, x, y)
    to.x.add(x)
    to.y.add(y)
    to.distance.add(math.sqrt(x * x + y * y))
  end
  local count = math.floor(keys.maxParticles)
  local sampling = 3.5 / math.sqrt(math.min(count, 1000))
  follow(path, count, 0.9 * keys.particleLifespan, function(age, particles)
    local expected, actual = tallies(), tallies()
    for _, original in ipairs(originals) do
      local x, y = original.place(age)
      if original.life > age then add(expected, x, y * up) end
    end
    for _, particle in ipairs(particles) do
      add(actual, particle.position.x, particle.position.y)
    end
    assert.near(expected.x.count / #originals, #particles / count, sampling / 2)
    for name, tally in pairs(expected) do
      foreign.assert_alike(tally, actual[name], sampling, 2, ("%s at %g s"):format(name, age))
    end
  end)
end

local PATHS = {
  ["gravity"] = { angle = 60, speed = 90, gravityx = 20, gravityy = -70 },
  ["radial and tangential acceleration"] = {
    angle = 200,
    speed = 150,
    gravityy = 15,
    radialAcceleration = -80,
    tangentialAcceleration = 45,
  },
  ["radius mode"] = { emitterType = 1, angle = 30, maxRadius = 120, minRadius = 20, rotatePerSecond = 100, speed = 50 },
}

local CLOUDS = {
  ["gravity mode"] = test_worlds.with(PATHS["radial and tangential acceleration"], {
    angleVariance = 25,
    speedVariance = -40,
    sourcePositionVariancex = 30,
    sourcePositionVariancey = 10,
    radialAccelVariance = 50,
    tangentialAccelVariance = 60,
    particleLifespanVariance = 3,
  }),
  ["a spread past a half turn"] = { angle = 90, angleVariance = 270, speed = 100 },
  ["radius mode"] = test_worlds.with(
    PATHS["radius mode"],
    { angleVariance = 20, maxRadiusVariance = 60, minRadiusVariance = 15, rotatePerSecondVariance = 40 }
  ),
}

describe("an imported particle", function()
  local function import(format, keys, ...)
    local folder = scratch.folder()
    return (foreign.import(folder, folder:write("in." .. format, foreign[format](keys)), ...))
  end

  local function assert_same_path(path, keys, up)
    local place = born(test_worlds.with(foreign.PLAIN, keys), function()
      return 0
    end)
    follow(path, 1, 1.9, function(age, particles)
      local x, y = place(age)
      assert.near(x, particles[1].position.x, 1)
      assert.near(y * up, particles[1].position.y, 1)
    end)
  end

  for format, up in pairs { pex = -1, plist = 1 } do
    for name, keys in pairs(PATHS) do
      it(("of a .%s follows %s, with Y up and down"):format(format, name), function()
        assert_same_path(import(format, keys), keys, up)
        assert_same_path(import(format, keys, "--y-down"), keys, -up)
      end)
    end

    for name, keys in pairs(CLOUDS) do
      it(("of a .%s varies as in %s"):format(format, name), function()
        local all = test_worlds.with(test_worlds.with(foreign.PLAIN, keys), { maxParticles = 2000 })
        assert_same_cloud(import(format, all), all, up)
      end)
    end
  end

  it("obeys yCoordFlipped in a .plist, and not in a .pex", function()
    for _, keys in pairs(PATHS) do
      local flipped = test_worlds.with(keys, { yCoordFlipped = -1 })
      assert_same_path(import("plist", flipped), flipped, 1)
      assert_same_path(import("pex", flipped), keys, -1)
    end
  end)

  it("keeps its radius in cocos2d where the last is -1", function()
    local keys = { emitterType = 1, maxRadius = 80, minRadius = -1, rotatePerSecond = 50 }
    assert_same_path(import("plist", keys), test_worlds.with(keys, { minRadius = 80 }), 1)
  end)

  it("is born at the format's rate, for its duration, and up to its limit", function()
    local function count(format, keys, seconds)
      local world = test_worlds.world()
      local emitter = world:spawn(import(format, test_worlds.with({ maxParticles = 20 }, keys))):emitter(1)
      test_worlds.run(world, seconds)
      return emitter:count()
    end
    assert.equal(19, count("plist", {}, 1.95))
    assert.equal(18, count("pex", {}, 1.95))
    assert.equal(5, count("plist", { duration = 0.55 }, 1.5))
    assert.equal(20, count("plist", { particleLifespan = 0, particleLifespanVariance = 100 }, 0.1))
  end)

  for _, name in ipairs { "fire.pex", "sun.pex", "jellyfish.pex", "Flower.plist", "SpookyPeas.plist", "Upsidedown.plist" } do
    local format = name:match("%a+$")
    it("of " .. name .. " moves as its rules say #slow", function()
      local sample = assets.shared(format .. "/" .. name, pending)
      local file <close> = assert(io.open(sample))
      local text, keys = file:read("a"):gsub("LifeSpan", "Lifespan"), {}
      for key, value in text:gmatch("<key>(%w+)</key>%s*<%a+>([^<]*)") do
        keys[key] = tonumber(value)
      end
      for element, attributes in text:gmatch("<(%w+) ([^>]*)/>") do
        for part, value in attributes:gmatch('(%w+)="(.-)"') do
          keys[element .. part:gsub("value", "")] = tonumber(value)
        end
      end
      assert_same_cloud(foreign.import(scratch.folder(), sample), keys, format == "pex" and -1 or 1)
    end)
  end
end)
