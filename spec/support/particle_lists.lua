-- Makes and measures lists of particles.
local assert = require("luassert")
local test_worlds = require("spec.support.test_worlds")

local particle_lists = {}

-- An emitter of `count` particles that are born at once and never die.
function particle_lists.burst(count, fields)
  return test_worlds.with({ bursts = { { count = count } }, lifetime = math.huge }, fields)
end

-- The particles of such an emitter, `seconds` (0) after their birth.
function particle_lists.born(count, fields, options, seconds)
  local world, emitter = test_worlds.spawn(particle_lists.burst(count, fields), options)
  world:update(0)
  test_worlds.run(world, seconds or 0)
  local particles = emitter:particles()
  assert.equal(count, #particles)
  return particles
end

function particle_lists.length(v)
  return math.sqrt(v.x ^ 2 + v.y ^ 2 + v.z ^ 2)
end

function particle_lists.assert_vector(expected, actual, tolerance)
  local x, y, z = expected.x or expected[1], expected.y or expected[2], expected.z or expected[3] or 0
  if particle_lists.length { x = actual.x - x, y = actual.y - y, z = actual.z - z } <= (tolerance or 1e-4) then
    return
  end
  error(("expected (%.9g, %.9g, %.9g), got (%.9g, %.9g, %.9g)"):format(x, y, z, actual.x, actual.y, actual.z), 2)
end

-- `holds(position, particle)` must be true of this share of them, within 4.5 standard deviations of a fair draw.
function particle_lists.assert_share(expected, particles, holds)
  assert.is_true(#particles > 0)
  local count = 0
  for _, p in ipairs(particles) do
    if holds(p.position, p) then count = count + 1 end
  end
  local tolerance = 4.5 * math.sqrt(expected * (1 - expected) / #particles)
  if math.abs(count / #particles - expected) <= tolerance then return end
  error(("expected a share of %.4f ± %.4f, got %d of %d"):format(expected, tolerance, count, #particles), 2)
end

function particle_lists.assert_all(particles, holds)
  particle_lists.assert_share(1, particles, holds)
end

-- `fractions(position, particle)` gives numbers that must be uniform in 0..1 and independent. Pearson's test over a
-- grid of them finds bunching along one and ties between two alike.
function particle_lists.assert_uniform(particles, fractions)
  local cells, dimensions = {}, select("#", fractions(particles[1].position, particles[1]))
  local side = ({ 32, 8, 4, 3 })[dimensions]
  for _, p in ipairs(particles) do
    local cell = 0
    for axis, u in ipairs { fractions(p.position, p) } do
      if not (u > -1e-3 and u < 1.001) then error(("particle %d is at %g of axis %d"):format(p.id, u, axis), 2) end
      cell = cell * side + math.max(0, math.min(side - 1, math.floor(u * side)))
    end
    cells[cell] = (cells[cell] or 0) + 1
  end
  local count = math.tointeger(side ^ dimensions)
  local fair, statistic = #particles / count, 0
  for cell = 0, count - 1 do
    statistic = statistic + ((cells[cell] or 0) - fair) ^ 2 / fair
  end
  local limit = count + 5 * math.sqrt(2 * count)
  if statistic > limit then error(("not uniform: χ² is %.0f, over %.0f"):format(statistic, limit), 2) end
end

-- The turn from +X of a point, from 0 to 1.
function particle_lists.turn(x, y)
  return math.atan(y, x) / (2 * math.pi) % 1
end

-- The births that the living had, in order, given the emitter's clock.
function particle_lists.assert_births(expected, emitter, now)
  local particles = emitter:particles()
  assert.equal(#expected, #particles)
  for index, p in ipairs(particles) do
    assert.near(expected[index], now - p.age, 1e-4)
  end
end

-- Every bit of the living.
function particle_lists.bytes(emitter)
  local parts = {}
  for index, p in ipairs(emitter:particles()) do
    local at, v = p.position, p.velocity
    parts[index] = ("jdddddddd"):pack(p.id, at.x, at.y, at.z, v.x, v.y, v.z, p.age, p.lifetime)
  end
  return table.concat(parts)
end

return particle_lists
