-- Runs programs from generator.lua in one shader and in the Lua VM, and compares what they give.
local generator = require("spec.support.programs.generator")
local mote = require("mote")
local precision = require("spec.support.programs.precision")
local test_worlds = require("spec.support.test_worlds")

local batch = {}

-- Particles for each program.
batch.SAMPLES = 8

local CHUNK = [[
%s
return function(p, env)
  local which, sum = p.id // %d + 1, 0
%s
  p.high, p.low = sum >> 16, sum & 0xffff
end]]

-- The marked text of a chunk that returns an `init`, in which a particle's id picks its program.
local function join(programs)
  local definitions, calls = {}, {}
  for index, program in ipairs(programs) do
    definitions[index] = ("local program_%d = (function()\n%s\nend)()"):format(index, program)
    calls[index] = ("  if which == %d then sum = program_%d(p, env) end"):format(index, index)
  end
  return CHUNK:format(table.concat(definitions, "\n"), batch.SAMPLES, table.concat(calls, "\n"))
end

-- Every other particle has halves, which meet ties. All are exact as floats.
local function random_input(id)
  local parts = id % 2 == 0 and 2 or 1 << 16
  local function random_vector()
    local most = 4 * parts
    return mote.vec3(math.random(-most, most), math.random(-most, most), math.random(-most, most)) / parts
  end
  return { position = random_vector(), velocity = random_vector() }
end

-- A particle's results as numbers, by name.
local function results_of(particle)
  local results = {}
  for name in pairs(generator.ATTRIBUTES) do
    local value = particle[name]
    if type(value) == "table" then
      for index = 1, #value do
        results[("%s[%d]"):format(name, index)] = value[index]
      end
    else
      results[name] = tonumber(value) or value and 1 or 0
    end
  end
  return results
end

local function load_plain(marked)
  return assert(load(precision.plain(marked), nil, "t", { math = math, mote = mote }))()
end

local function effect_of(init)
  local emitter = { lifetime = math.huge, attributes = generator.ATTRIBUTES, init = init }
  return mote.effect { params = generator.PARAMS, emitters = { emitter } }
end

local function run_on_gpu(init, inputs)
  local world = test_worlds.world()
  local emitter = world:spawn(effect_of(init)):emitter(1)
  for _, input in ipairs(inputs) do
    emitter:emit(1, input)
  end
  world:update(0)
  local particles, errors = emitter:particles(), world:errors()
  assert(#errors == 0, errors[1] and errors[1].message)
  assert(#particles == #inputs, "particles were lost")
  world:destroy()
  local results = {}
  for _, particle in ipairs(particles) do
    results[particle.id + 1] = results_of(particle)
  end
  return results
end

local ENV = mote.env { params = generator.PARAMS }

local function run_in_vm(init, id, input)
  local particle = mote.particle(test_worlds.with(generator.ATTRIBUTES, test_worlds.with(input, { id = id })))
  init(particle, ENV)
  return results_of(particle)
end

-- Programs run in a stage. `join` makes a chunk of them, and the other functions take what that chunk returns. A stage
-- that cannot read results back whole has a `resolution`.
batch.IN_INIT = { join = join, effect_of = effect_of, run_on_gpu = run_on_gpu, run_in_vm = run_in_vm }

-- A write through an alias may be refused, and nothing else in a program may.
function batch.accepts(stage, program)
  local accepted, refusal = pcall(stage.effect_of, load_plain(stage.join { program }))
  if accepted or refusal:find("through another name") or refusal:find("cannot write to this") then return accepted end
  error(("%s\nis refused: %s"):format(precision.plain(program), refusal), 0)
end

local function describe(program, id, input, name, expected, actual)
  local lines = {
    precision.plain(program),
    ("with id %d, position %s and velocity %s, differs in %s:"):format(id, input.position, input.velocity, name),
  }
  local rows = {}
  for key, value in pairs(expected) do
    rows[#rows + 1] = ("  %-8s VM %-16.9g GPU %.9g"):format(key, value, actual[key])
  end
  table.sort(rows)
  return table.concat(lines, "\n") .. "\n" .. table.concat(rows, "\n")
end

-- Gives how many samples were dropped, and a report on each program that differs.
function batch.run(stage, programs)
  local marked, inputs = stage.join(programs), {}
  for id = 0, #programs * batch.SAMPLES - 1 do
    inputs[id + 1] = random_input(id)
  end
  local plain, disturbed = load_plain(marked), precision.load_disturbed(marked)

  local dropped, reports, reported = 0, {}, {}
  local on_gpu = stage.run_on_gpu(plain, inputs)
  for index, input in ipairs(inputs) do
    local id, program = index - 1, programs[(index - 1) // batch.SAMPLES + 1]
    local expected, actual = stage.run_in_vm(plain, id, input), on_gpu[index]
    for name, value in pairs(expected) do
      if math.abs(actual[name] - value) < (stage.resolution or 0) then actual[name] = value end
    end
    local verdict, name = precision.compare(expected, actual, generator.EXACT, function()
      return stage.run_in_vm(disturbed, id, input)
    end)
    if verdict == "dropped" then dropped = dropped + 1 end
    if verdict == "different" and not reported[program] then
      reported[program], reports[#reports + 1] = true, describe(program, id, input, name, expected, actual)
    end
  end
  return dropped, reports
end

return batch
