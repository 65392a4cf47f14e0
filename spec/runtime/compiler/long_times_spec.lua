local definition = require("runtime.effect.definition")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local snippets = require("spec.support.snippets")
local test_worlds = require("spec.support.test_worlds")

local WEEK, FRAME = 7 * 24 * 3600, 1 / 60

local function spawn(emitter, params)
  local world = test_worlds.world()
  return world, world:spawn(mote.effect { params = params, emitters = { emitter } })
end

describe("in a long session, per-particle Lua", function()
  -- `t` is env.time. Each case gives up to four numbers.
  local CASES = {
    "math.sin(t * 10), math.cos(0.1 * t + p.id), math.tan(math.rad(t * 90) % 1), math.sin(t / 0.3 - 2 * math.pi * t)",
    "t % 1, t * 3.3 % 0.7, -t % 2.5, math.fmod(-t, 7)",
    "t - START, (t - START) * 2 + 1, t * 60 - math.floor(t * 60), fraction_of(t * 0.9)",
    "math.floor(t * 997) % 5, math.ceil(t * 997) & 7, t * 997 // 1 % 4, mm.hash(t * 997)",
    "t > START + 0.04 and 1, t <= START + 0.02 and 1, t < math.huge and 1, math.max(t, START + 0.03) - START",
    "math.sin(math.abs(-t) * 7), math.sin(t % 1e7 * 7), (t % math.huge) - START, mm.smoothstep(START, START + 1, t)",
    "mm.noise(t * 3, 1), mm.noise(vec3(-t, 0.5, t * 0.3)), mm.curl(vec3(1, 2, 3) + t).y",
    "(mote.rotation({ 0, 1, 0 }, t * 5) * vec3(1, 0, 0)).x, math.sin(t * env.params.speed), t - env.params.start",
    "local sum = 0; for i = 1, 3 do sum = sum + t * i end return math.sin(sum), math.sin(p.id > 3 and t or 1)",
    "math.sin(math.floor(t * 997) / 97), math.sin(math.floor(t * 997) // 2 * 0.5), t + math.huge > t and 1",
  }

  local function update_for(start)
    local arms = {}
    for index, case in ipairs(CASES) do
      local body = load("return " .. case) and "return " .. case or case
      arms[index] = ("if p.id == %d then store(p, (function() %s end)()) end"):format(index - 1, body)
    end
    local above = ("local START = %.17g "):format(start)
      .. "local function store(p, x, y, z, w) p.results = vec4(x or -1, y or -1, z or -1, w or -1) end "
      .. "local function fraction_of(x) local _, fraction = math.modf(x); return fraction end"
    return snippets.update("local t = env.time " .. table.concat(arms, "\n"), above)
  end

  for _, start in ipairs { 0.0037, WEEK + 0.0037 } do
    it(("has the VM's arithmetic on env.time after %d seconds"):format(start // 1), function()
      local update, params = update_for(start), { speed = 0.1, start = start }
      local world, fx = spawn({ lifetime = 9, attributes = { results = mote.vec4(0) }, update = update }, params)
      world:advance(start)
      fx:emitter(1):emit(#CASES)
      for _ = 1, 6 do
        local env = mote.env { time = fx:time(), params = params }
        world:update(FRAME)
        local particles = fx:emitter(1):particles()
        assert.equal(#CASES, #particles)
        for _, particle in ipairs(particles) do
          local p = mote.particle { id = particle.id }
          update(p, FRAME, env)
          for axis = 1, 4 do
            assert.near(p.results[axis], particle.results[axis], 5e-5, CASES[particle.id + 1] .. ": " .. axis)
          end
        end
      end
    end)
  end

  it("starts at a time of exactly 0, and keeps a remainder below its divisor", function()
    local update =
      snippets.update "p.time, p.rest = math.min(p.time, env.time), math.max(p.rest, (env.time - 1e-9) % 1)"
    local world, fx = spawn { bursts = { { count = 1 } }, attributes = { time = 1, rest = 0 }, update = update }
    test_worlds.run(world, 2 * FRAME)
    local particle = fx:emitter(1):particles()[1]
    assert.equal(0, particle.time)
    assert.is_true(particle.rest > 0.9999 and particle.rest < 1)
  end)

  describe("keeps a time in attributes", function()
    local fields = { lifetime = 9, attributes = { born = 0, copy = mote.vec2(0), since = 0, wave = 0 } }
    function fields.init(p, env)
      p.born = env.time
    end
    function fields.update(p, _, env)
      p.copy.y = p.born
      p.since, p.wave = env.time - p.copy.y, math.sin(p.born)
    end

    it("with all its digits", function()
      local world, fx = spawn(fields)
      world:advance(WEEK + 0.01)
      fx:emitter(1):emit(1)
      test_worlds.run(world, 4 * FRAME)
      local particle = fx:emitter(1):particles()[1]
      assert.near(WEEK + 0.01, particle.born, 1e-6)
      assert.near(WEEK + 0.01, particle.copy.y, 1e-6)
      assert.near(3 * FRAME, particle.since, 1e-6)
    end)

    local function owners_of_tails(effect)
      local owners = {}
      for _, attribute in ipairs(effect.emitters[1].attributes) do
        owners[#owners + 1] = attribute.tail_of
      end
      table.sort(owners)
      return owners
    end

    it("at the cost of a word for each", function()
      assert.same({ "born", "copy", "since" }, owners_of_tails(mote.effect { emitters = { fields } }))
    end)

    it("while the editor tunes a default", function()
      local defaults = test_worlds.with(fields.attributes, { wave = 1 })
      local tuned = definition.tuned(mote.effect { emitters = { fields } }, 1, "attributes", defaults)
      assert.same({ "born", "copy", "since" }, owners_of_tails(tuned))
    end)

    it("down a chain of any length", function()
      local update = snippets.update "p.f, p.e, p.d, p.c, p.b, p.a = p.e, p.d, p.c, p.b, p.a, env.time; p.lit = true"
      local chain = { a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, lit = false }
      local world, fx = spawn { lifetime = 9, attributes = chain, update = update }
      world:advance(WEEK + 0.01)
      fx:emitter(1):emit(1)
      test_worlds.run(world, 6 * FRAME)
      assert.near(WEEK + 0.01, fx:emitter(1):particles()[1].f, 1e-6)
    end)
  end)

  it("gives a stateless particle the time of its birth", function()
    local fields =
      { bursts = { { time = 2, count = 1 } }, lifetime = math.huge, stateless = true, attributes = { at = 0 } }
    function fields.init(p, env)
      p.at = env.time
    end
    local world, fx = spawn(fields)
    world:advance(WEEK)
    test_worlds.run(world, 4 * FRAME, 60, function()
      assert.equal(2, fx:emitter(1):particles()[1].at)
    end)
  end)

  it("knows the age of a particle that never dies", function()
    local text = [[return require("mote").effect { emitters = {
      { bursts = { { count = 1 } }, lifetime = math.huge, attributes = { wave = 0 }, %s } } }]]
    local folder, world = scratch.folder(), test_worlds.world()
    local path = folder:write("star.lua", text:format(""))
    local fx = world:spawn(path)
    world:advance(WEEK + 0.01)
    -- Only now does it get an `update`, with which the week would have taken too many steps.
    folder:write("star.lua", text:format("update = function(p) p.wave = math.sin(p.age * 10) end"))
    world:reload()
    for _ = 1, 4 do
      local age = fx:time()
      world:update(FRAME)
      assert.near(math.sin(age * 10), fx:emitter(1):particles()[1].wave, 1e-5)
    end
  end)
end)
