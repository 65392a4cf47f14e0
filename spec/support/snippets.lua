-- Per-particle functions from snippets of Lua: compiled alone, or run on the GPU and in the VM.
local assets = require("spec.support.assets")
local attributes = require("runtime.effect.schema.attributes")
local compiler = require("runtime.compiler.compiler")
local mote = require("mote")
local scratch = require("spec.support.scratch")
local test_worlds = require("spec.support.test_worlds")

local snippets = {}

local PRELUDE = 'local mote = require "mote"; local vec2, vec3, vec4, mm = mote.vec2, mote.vec3, mote.vec4, mote.math; '

-- What a chunk returns. Its file is snippet.lua, and its lines are those of `text`.
function snippets.load(text)
  local folder = scratch.folder()
  folder:write("snippet.lua", PRELUDE .. text)
  return assert(loadfile(folder:path("snippet.lua")))()
end

-- An `update` whose body starts on line 1. `above` is put before it on that line.
function snippets.update(body, above)
  return snippets.load((above or "") .. " return function(p, dt, env) " .. body .. "\nend")
end

function snippets.check(body, above, stage_name)
  return compiler.check(snippets.update(body, above), {
    label = "update",
    stage = stage_name or "update",
    fields = test_worlds.with(
      test_worlds.with(attributes.BUILT_IN, attributes.REPLACEABLE),
      { heat = { type = "float" }, lit = { type = "boolean" } }
    ),
    params = { gain = "float", wind = "vec3", tint = "color", ["two words"] = "float" },
    library = setmetatable({
      resources = require("runtime.effect.schema.resources"),
      fixed_curves = assets.require("runtime.effect.fixed_curves"),
    }, { __index = mote }),
    fail = error,
  })
end

-- The body, the words and the lines, for a host that names each input after itself.
function snippets.write(body, above)
  return compiler.write(snippets.check(body, above), {
    values = "words",
    first_fault = 1,
    input = function(root, name)
      return root .. "_" .. tostring(name), "rest"
    end,
    output = function(name)
      return "out_" .. name
    end,
  })
end

-- Every pair of these, as rows.
function snippets.pairs_of(first, second)
  local rows = {}
  for a in first:gmatch("%S+") do
    for b in (second or first):gmatch("%S+") do
      rows[#rows + 1] = a .. ", " .. b
    end
  end
  return rows
end

local BATCH = [[
%s
local ROWS, cases = { %s }, {}
local function number(value) return value or value == nil and -777 or -111 end
local function store(p, x, y, z, w) p.results = vec4(number(x), number(y), number(z), number(w)) end
%s
return function(p, dt, env)
  local row, case = ROWS[p.id %% #ROWS + 1], p.id // #ROWS + 1
  if case == 0 then
  %s
  end
end]]

local function batch_of(group)
  local rows, functions, arms = {}, {}, {}
  for index, row in ipairs(group.rows) do
    rows[index] = "{ " .. row .. " }"
  end
  for index, case in ipairs(group) do
    local body = load("return " .. case) and "return " .. case or case
    functions[index] = ("cases[%d] = function(a, b, p, env) %s end"):format(index, body)
    arms[index] = ("elseif case == %d then store(p, cases[%d](row[1], row[2], p, env))"):format(index, index)
  end
  local concat = table.concat
  return snippets.load(
    BATCH:format(group.above or "", concat(rows, ", "), concat(functions, "\n"), concat(arms, "\n  "))
  )
end

local function differs(expected, actual, tolerance)
  if expected ~= expected or actual ~= actual then return (expected ~= expected) ~= (actual ~= actual) end
  local scale = math.max(1, math.min(math.abs(expected), math.abs(actual)))
  return expected ~= actual and math.abs(expected - actual) > tolerance * math.min(scale, 1e38)
end

-- Runs each case of a group on each of its `rows`, which give `a` and `b` at run time. A case is a list of expressions
-- or a function's body, and gives up to four numbers, nils or falses. A particle must die just where the VM raises.
function snippets.assert_agree(group)
  local update, tolerance = batch_of(group), group.tolerance or 0
  local world = test_worlds.world { on_error = function() end }
  local fields = {
    bursts = { { count = #group * #group.rows } },
    lifetime = 100,
    attributes = { results = mote.vec4(0) },
    update = update,
  }
  local emitter = world:spawn(mote.effect { emitters = { fields } }):emitter(1)
  world:update(1 / 64)
  local living, wrong = {}, {}
  for _, particle in ipairs(emitter:particles()) do
    living[particle.id] = particle.results
  end
  for id = 0, #group * #group.rows - 1 do
    local p = mote.particle { id = id, results = mote.vec4(0) }
    local ran, raised = pcall(update, p, 1 / 64, mote.env {})
    local is_wrong = ran ~= (living[id] ~= nil)
    for axis = 1, ran and living[id] and 4 or 0 do
      is_wrong = is_wrong or differs(string.unpack("f", string.pack("f", p.results[axis])), living[id][axis], tolerance)
    end
    if is_wrong then
      local case, row = group[id // #group.rows + 1], group.rows[id % #group.rows + 1]
      wrong[#wrong + 1] = ("%s\n  on %s: VM %s, GPU %s"):format(case, row, ran and p.results or raised, living[id])
    end
  end
  if #wrong > 0 then error(table.concat(wrong, "\n", 1, math.min(#wrong, 20)), 2) end
end

return snippets
