-- A stage for batch.lua, which runs programs in `pixel` and reads their results from the picture.
--
-- `pixel` cannot write to `p`, so a program gathers its results in vectors that it is passed. Each sample is a square of
-- pixels, in which every three hold the bytes of one result in fixed point.
local batch = require("spec.support.programs.batch")
local canvas = require("spec.support.canvas")
local generator = require("spec.support.programs.generator")
local mote = require("mote")
local test_worlds = require("spec.support.test_worlds")

local SIDE, FRACTION_BITS = 8, 36

local in_pixel = { resolution = 2 ^ -FRACTION_BITS }

local SUMS = "scalars, flat, flow, wide, tint"
local SIZES = { flat = 2, flow = 3, wide = 4, tint = 4 }

-- In the order in which `run` returns them.
-- stylua: ignore
local RESULTS = {
  "high", "low", "total", "flag", "flat[1]", "flat[2]", "flow[1]", "flow[2]", "flow[3]",
  "wide[1]", "wide[2]", "wide[3]", "wide[4]", "tint[1]", "tint[2]", "tint[3]", "tint[4]",
}

local CHUNK = [[
$definitions
local function run(p, env)
  local which, sum = p.id // $samples + 1, 0
  local $sums = mote.vec2(0.0), mote.vec2(0.0), mote.vec3(0.0), mote.vec4(0.0), mote.color(0.0, 0.0, 0.0, 0.0)
$calls
  local high, low, total, flag = sum >> 16, sum & 0xffff, scalars.x, scalars.y
  return $results
end
local function pixel(p, px, env)
  local $names = run(p, env)
  local cell, result = math.floor(px.uv.y * $side) * $side + math.floor(px.uv.x * $side), 0.0
$choices
  local bits = math.floor(result * 2 ^ $fraction) >> cell % 3 * 24
  return mote.color((bits & 255) / 255, (bits >> 8 & 255) / 255, (bits >> 16 & 255) / 255)
end
return { run = run, pixel = pixel }]]

local function gather_vector(name, value)
  local copies = {}
  for index = 1, SIZES[name] or 0 do
    copies[index] = ("%s[%d] = gathered[%d]"):format(name, index, index)
  end
  return copies[1] and ("do local gathered = %s; %s end"):format(value, table.concat(copies, "; "))
end

local RENAMED = { position = "p.place", velocity = "velocity", total = "scalars.x" }
for name in pairs(SIZES) do
  RENAMED[name] = name
end

local function without_writes(program)
  return program
    :gsub("p%.flag = ([^\n]*)", "scalars.y = %1 and 1.0 or 0.0")
    :gsub("%f[%w]p%.(%a+) = ([^\n]*)", gather_vector)
    :gsub("%f[%w]p%.(%a+)", RENAMED)
    :gsub("(helper_%d%(p), ", "%1, " .. SUMS .. ", ")
    :gsub("function%(p, env%)", "function(p, env, velocity, " .. SUMS .. ")")
end

function in_pixel.join(programs)
  local definitions, calls, names, choices = {}, {}, {}, {}
  for index, program in ipairs(programs) do
    definitions[index] = ("local program_%d = (function()\n%s\nend)()"):format(index, without_writes(program))
    calls[index] = ("  if which == %d then sum = program_%d(p, env, mote.vec3(p.velocity), %s) end"):format(
      index,
      index,
      SUMS
    )
  end
  for index in ipairs(RESULTS) do
    names[index] = "result_" .. index
    choices[index] = ("  if cell // 3 == %d then result = %s end"):format(index - 1, names[index])
  end
  return (
    CHUNK:gsub("%$(%a+)", {
      definitions = table.concat(definitions, "\n"),
      calls = table.concat(calls, "\n"),
      choices = table.concat(choices, "\n"),
      names = table.concat(names, ", "),
      results = table.concat(RESULTS, ", "),
      sums = SUMS,
      samples = batch.SAMPLES,
      side = SIDE,
      fraction = FRACTION_BITS,
    })
  )
end

local SAMPLES = batch.SAMPLES

-- Each program has a row of squares, from the origin downwards.
local function lay_out(p)
  p.place = p.position
  p.position = mote.vec3(p.id % SAMPLES + 0.5, -(p.id // SAMPLES) - 0.5, 0) * SIDE
end

function in_pixel.effect_of(chunk)
  local emitter = canvas.square { size = SIDE, attributes = { place = mote.vec3(0) }, init = lay_out }
  emitter.bursts, emitter.pixel = nil, chunk.pixel
  return mote.effect { params = generator.PARAMS, emitters = { emitter } }
end

local function read_results(image, id)
  local results = {}
  for index, name in ipairs(RESULTS) do
    local bits = 0
    for piece = 0, 2 do
      local cell = 3 * (index - 1) + piece
      local r, g, b = image:pixel(id % SAMPLES * SIDE + cell % SIDE, id // SAMPLES * SIDE + cell // SIDE)
      bits = bits | (r | g << 8 | b << 16) << 24 * piece
    end
    results[name] = bits / 2 ^ FRACTION_BITS
  end
  return results
end

function in_pixel.run_on_gpu(chunk, inputs)
  local world = test_worlds.world()
  local emitter = world:spawn(in_pixel.effect_of(chunk)):emitter(1)
  for _, input in ipairs(inputs) do
    emitter:emit(1, input)
  end
  world:update(0)
  local width, height = SAMPLES * SIDE, #inputs // SAMPLES * SIDE
  local camera =
    mote.camera { position = { width / 2, -height / 2, 100 }, target = { width / 2, -height / 2, 0 }, height = height }
  local image, results = world:capture { width = width, height = height, camera = camera }, {}
  local errors = world:errors()
  assert(#errors == 0, errors[1] and errors[1].message)
  world:destroy()
  for index in ipairs(inputs) do
    results[index] = read_results(image, index - 1)
  end
  return results
end

local ENV = mote.env { params = generator.PARAMS }

function in_pixel.run_in_vm(chunk, id, input)
  local results = {}
  local p = mote.particle { id = id, place = input.position, velocity = input.velocity }
  for index, result in ipairs { chunk.run(p, ENV) } do
    results[RESULTS[index]] = result
  end
  return results
end

return in_pixel
