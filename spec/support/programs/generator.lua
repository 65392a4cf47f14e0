-- Makes random programs in the per-particle language, from `math.random`.
--
-- A program is the marked text (see forms.lua) of a chunk that returns `function(p, env)`. That reads `p.id`,
-- `p.position` and `p.velocity`, and gathers every variable that it declares into `generator.ATTRIBUTES`.
local Block = require("spec.support.programs.block")
local expression = require("spec.support.programs.expression")
local mote = require("mote")

local generator = {}

local random, pick = math.random, expression.pick

generator.ATTRIBUTES = {
  high = 0,
  low = 0,
  flag = false,
  total = 0,
  flat = mote.vec2(0),
  flow = mote.vec3(0),
  wide = mote.vec4(0),
  tint = mote.color(0, 0, 0, 0),
}

-- Those that hold integers and booleans.
generator.EXACT = { high = true, low = true, flag = true }

generator.PARAMS = { gain = 1.25, wind = { 0.5, -2, 3 } }

local CONSTANTS = [[
local COUNT, WEIGHT, WAY = <integer>, <float>, <vec3>
local COUNTS, WEIGHTS = { <integer>, <integer>, <integer> }, { <float>, <float>, <float>, <float> }
local LONGS = { <long>, <long>, <long> }
local GRID = { { <integer>, <integer>, <integer> }, { <integer>, <integer>, <integer> } }
local ROWS = {
  { count = <integer>, weight = <float>, lit = <boolean>, way = <vec3> },
  { count = <integer>, weight = <float>, lit = <boolean>, way = <vec3> },
}
local SETTINGS = { weight = <float>, inner = { count = <integer> } }]]

-- The function returns 32 bits that depend on every integer and boolean that it gathered.
function generator.program()
  local chunk = Block.chunk()
  chunk:say("%s", (CONSTANTS:gsub("<(%w+)>", expression.literal)))
  chunk:declare("COUNT", "integer", 20)
  chunk:declare("WEIGHT", "float", 8)
  chunk:declare("WAY", "vec3", 8)
  for index = 1, random(0, 2) do
    chunk:add_helper("helper_" .. index)
  end

  local body = chunk:inner { results = {} }
  chunk:say("return function(p, env)")
  body:say("local m, n = (p.id * 3 & 15) - 7, math.floor(p.position.z * 4)")
  body:say("local key, odd = p.id * 0x9e3779b1 & 0xffffffff, p.id & 2 == 0")
  body:say("local mixed, offset = (p.id + 1) * 0x9e3779b97f4a7c15, m * 0x40000001")
  body:declare("mixed", "long", 2 ^ 63, true)
  body:declare("offset", "long", 2 ^ 63, true)
  body:declare("key", "word", 0xffffffff)
  body:declare("odd", "boolean", 0)
  body:declare("m", "integer", 8)
  body:declare("n", "integer", 16)
  body:declare("p.position.x", "float", 8)
  body:declare("p.position.y", "float", 8)
  body:declare(pick { "env.params.gain", "p.position.z" }, "float", 8)
  body:declare("p.position", "vec3", 8)
  body:declare("env.params.wind", "vec3", 8)
  body:declare("p.velocity", "vec3", 8, true)
  body:fill_function(random(2, 4))
  chunk:say("end")
  return table.concat(chunk.lines, "\n")
end

return generator
