-- Makes random expressions, each with a bound on its size.
--
-- A scope is a list of `{ name, type, bound, writable }`, in which a later entry shadows an earlier one.
local forms = require("spec.support.programs.forms")

local expression = {}

local random = math.random

local CEILINGS = { integer = 2e9, word = 0xffffffff, long = 2 ^ 63 }
local FLOAT_CEILING = 1e4
local HOLES = { i = "integer", w = "word", l = "long", f = "float", b = "boolean", c = "color" }
local SIZES = { vec2 = 2, vec3 = 3, vec4 = 4, color = 4 }

function expression.pick(list)
  return list[random(#list)]
end

local pick = expression.pick

-- The variables in sight that `wanted` accepts.
function expression.visible(scope, wanted)
  local found, hidden = {}, {}
  for index = #scope, 1, -1 do
    local variable = scope[index]
    if not hidden[variable.name] and wanted(variable) then found[#found + 1] = variable end
    hidden[variable.name] = true
  end
  return found
end

-- Quarters are exact, so they meet ties and whole quotients.
local function float_literal()
  local value = random(3) == 1 and random(-799, 799) / 100 or random(-16, 16) / 4
  return ("%s"):format(value), math.abs(value)
end

-- Of any length, and often beside a power of two, where carries are.
local function long_literal()
  local value = random(2) == 1 and random(0) // (1 << random(0, 40))
    or pick { 1, -1 } * (1 << random(30, 63)) + random(-1, 1)
  return ("0x%x"):format(value), CEILINGS.long
end

-- A constant's text and bound.
function expression.literal(type)
  if type == "float" then return float_literal() end
  if type == "long" then return long_literal() end
  if type == "boolean" then return pick { "true", "false" }, 0 end
  if type == "word" then return ("0x%x"):format(random(0, CEILINGS.word)), CEILINGS.word end
  if type == "integer" then
    local value = random(4) == 1 and random(-20, 20) or random(-3, 5)
    return tostring(value), math.abs(value)
  end
  local components = {}
  for index = 1, SIZES[type] do
    components[index] = float_literal()
  end
  return ("mote.%s(%s)"):format(type, table.concat(components, ", ")), 8
end

local function leaf(scope, type)
  local variables = expression.visible(scope, function(variable)
    return variable.type == type
  end)
  local text, bound = expression.literal(type)
  if #variables > 0 and random(5) > 1 then
    local variable = pick(variables)
    text, bound = variable.name, variable.bound
  end
  if type == "float" or SIZES[type] then return "@(" .. text .. ")", bound end
  return text:find("^%-") and "(" .. text .. ")" or text, bound
end

-- An expression of size `limit` or less.
function expression.within(scope, type, depth, limit)
  local text, bound = expression.new(scope, type, depth)
  if bound <= limit then return text, bound end
  limit = math.floor(limit)
  if type == "integer" then
    local half = 1 << math.floor(math.log(limit, 2))
    return ("((%s & %d) - %d)"):format(text, 2 * half - 1, half), half
  end
  if type == "float" and random(4) == 1 then return ("@(%s %% %d - %s)"):format(text, limit, limit / 2), limit end
  return ("mote.math.clamp(%s, -%d, %d)"):format(text, limit, limit), limit
end

local function divisor(scope, type, depth, limit)
  local sign = pick { "", "-" }
  if random(2) == 1 then
    local size = type == "integer" and pick { 1, 2, 3, 4, 7 } or pick { 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 0.7, 3.3 }
    return ("%s(%s%s)"):format(type == "float" and "@" or "", sign, size), size
  end
  local text, bound = expression.within(scope, type, depth, limit - 1)
  if type == "integer" then return ("(%s | 1)"):format(text), bound + 1 end
  return ("@(%s(math.abs(%s) + 0.5))"):format(sign, text), bound + 0.5
end

local function fill(scope, letter, depth, limit, types)
  if letter == "k" then
    local whole = random(9)
    return tostring(whole), whole
  end
  if letter == "t" then return expression.condition(scope, depth), 0 end
  if letter == "d" then return divisor(scope, "integer", depth, limit or CEILINGS.integer) end
  if letter == "m" then
    return ("(%s // (1 << %d) | 1)"):format(expression.new(scope, "long", depth), random(0, 50)), CEILINGS.long
  end
  if letter == "e" then return divisor(scope, "float", depth, limit or FLOAT_CEILING) end
  if letter == "n" then
    return expression.within(scope, pick { "integer", "float", "float" }, depth, limit or FLOAT_CEILING)
  end
  return expression.within(scope, HOLES[letter] or types[letter] or "vec" .. letter, depth, limit or math.huge)
end

local function from_form(scope, type, depth)
  local form = pick(forms[type])
  if form.rare and random(3) > 1 then form = pick(forms[type]) end
  local bounds, types = {}, { v = type, s = "vec" .. random(2, 4) }
  local text = form[1]:gsub("%$(%w):?(%d*)", function(letter, limit)
    local part, bound = fill(scope, letter, depth - random(2), tonumber(limit), types)
    bounds[#bounds + 1] = bound * 1.0
    return part
  end)
  return text, tonumber(form[2]) or form[2](table.unpack(bounds))
end

-- Never a variable or a constant alone, so a vector from here is a new one.
function expression.compound(scope, type, depth)
  while true do
    local text, bound = from_form(scope, type, depth)
    if bound <= (CEILINGS[type] or FLOAT_CEILING) then return text, bound end
  end
end

function expression.new(scope, type, depth)
  if depth <= 0 then return leaf(scope, type) end
  return expression.compound(scope, type, depth)
end

function expression.condition(scope, depth)
  return (expression.compound(scope, random(4) == 1 and "condition" or "boolean", depth))
end

return expression
