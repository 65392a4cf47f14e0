-- A block of a random program, which writes its own statements.
local expression = require("spec.support.programs.expression")

local random, pick = math.random, expression.pick

-- Few, so that they often shadow each other, and most with a meaning in GLSL.
-- stylua: ignore
local NAMES = {
  "a", "b", "i", "float", "int", "vec3", "uniform", "input", "out", "main", "gl_Position", "a__b", "mix", "hash", "_1",
}
-- stylua: ignore
local TYPES = {
  "integer", "integer", "integer", "float", "float", "float", "word", "long", "long", "boolean",
  "vec2", "vec3", "vec3", "vec4", "color",
}
local COMPONENTS = {
  vec2 = { ".x", ".y", "[1]" },
  vec3 = { ".x", ".y", ".z", "[3]" },
  vec4 = { ".x", ".z", ".w" },
  color = { ".r", ".b", ".a", "[2]" },
}
local GATHER = {
  integer = "sum = sum * 31 + # & 0xffffffff",
  word = "sum = sum * 31 + # & 0xffffffff",
  long = "sum = sum * 31 + # + (# >> 32) * 17 & 0xffffffff",
  boolean = "sum = sum * 31 + (# and 2 or 1) & 0xffffffff; p.flag = #",
  float = "p.total = @(p.total + @(#))",
  vec2 = "p.flat = @(p.flat + @(#))",
  vec3 = "p.flow = @(p.flow + @(#))",
  vec4 = "p.wide = @(p.wide + @(#))",
  color = "p.tint = @(p.tint + @(#))",
}
-- A variable may be given a value of this size, or of its first value's if that is more.
local ROOM = 100
-- A vector may have several names, so what is written to a component must be within the bound of any.
local COMPONENT_ROOM = 8
-- More than `statements.count` can reach in the deepest loops.
local MOST_TALLY = 2000

local function room_for(type)
  return type == "word" and 0xffffffff or type == "long" and 2 ^ 63 or ROOM
end

-- The block being written. It inherits `lines`, `helpers`, `results`, `deepest` and `in_loop` from the block around it.
local Block = {}
Block.__index = Block

function Block:say(format, ...)
  self.lines[#self.lines + 1] = ("  "):rep(self.level) .. format:format(...)
end

function Block:declare(name, type, bound, writable)
  self.scope[#self.scope + 1] = { name = name, type = type, bound = bound, writable = writable, block = self }
  return self.scope[#self.scope]
end

function Block:declare_local(name, type, bound)
  return self:declare(name, type, math.max(bound, ROOM), true)
end

function Block:inner(fields)
  fields.level, fields.scope = self.level + 1, table.move(self.scope, 1, #self.scope, 1, {})
  return setmetatable(fields, { __index = self })
end

function Block:gather(variable)
  self:say("%s", (GATHER[variable.type]:gsub("#", variable.name)))
end

-- A value to store or pass. A vector is either a new one, or a variable's own, which is left unmarked.
function Block:value(type, limit)
  limit = limit or math.huge
  if not COMPONENTS[type] then return expression.within(self.scope, type, random(0, 2), limit) end
  local shared = expression.visible(self.scope, function(variable)
    return variable.type == type and variable.bound <= limit and (variable.writable or random(4) == 1)
  end)
  if #shared == 0 or random(2) == 1 then return expression.within(self.scope, type, random(2), limit) end
  local first, second = pick(shared), pick(shared)
  if first == second then return first.name, first.bound end
  local either = ("%s and %s or %s"):format(expression.condition(self.scope, 0), first.name, second.name)
  return either, math.max(first.bound, second.bound)
end

function Block:pick_writable(wanted)
  local variables = expression.visible(self.scope, function(variable)
    return variable.writable and (not wanted or wanted[variable.type])
  end)
  return variables[1] and pick(variables)
end

function Block:say_return()
  local values = { "sum + tally & 0xffffffff" }
  for _, type in ipairs(self.results) do
    values[#values + 1] = self:value(type, room_for(type))
  end
  self:say("return %s", table.concat(values, ", "))
end

local function two_names()
  local index = random(#NAMES)
  return NAMES[index], NAMES[(index + random(0, #NAMES - 2)) % #NAMES + 1]
end

-- Each writes one statement, or nothing if the block has no place for it.
local statements = {}

function statements.declare(block)
  local name, type = pick(NAMES), pick(TYPES)
  local text, bound = block:value(type)
  block:say("local %s = %s", name, text)
  block:declare_local(name, type, bound)
end

function statements.declare_two(block)
  local first, second = two_names()
  local first_type, second_type = pick(TYPES), pick(TYPES)
  local first_text, first_bound = block:value(first_type)
  local second_text, second_bound = block:value(second_type)
  block:say("local %s, %s = %s, %s", first, second, first_text, second_text)
  block:declare_local(first, first_type, first_bound)
  block:declare_local(second, second_type, second_bound)
end

function statements.assign(block)
  local variable = block:pick_writable()
  if variable then block:say("%s = %s", variable.name, (block:value(variable.type, variable.bound))) end
end

function statements.assign_two(block)
  local first, second = block:pick_writable(), block:pick_writable()
  if first == second then return end
  local first_text, second_text = block:value(first.type, first.bound), block:value(second.type, second.bound)
  block:say("%s, %s = %s, %s", first.name, second.name, first_text, second_text)
end

function statements.swap(block)
  local first, second = block:pick_writable(), block:pick_writable()
  if first == second or first.type ~= second.type or first.bound ~= second.bound then return end
  block:say("%s, %s = %s, %s", first.name, second.name, second.name, first.name)
end

function statements.assign_optional(block)
  local variable = block:pick_writable()
  if not variable then return end
  local given, default = block:value(variable.type, variable.bound), block:value(variable.type, variable.bound)
  local condition = expression.condition(block.scope, 0)
  block:say("do local maybe; if %s then maybe = %s end; %s = maybe or %s end", condition, given, variable.name, default)
end

function statements.count(block)
  if block.in_loop then block:say("tally = tally + %s", (expression.within(block.scope, "integer", 0, 4))) end
end

function statements.accumulate(block)
  local variable = block:pick_writable { long = true }
  if not variable then return end
  local operator = pick { "+", "-", "*", "~", "* 31 +" }
  block:say("%s = %s %s %s", variable.name, variable.name, operator, (block:value(pick { "integer", "word", "long" })))
end

function statements.write_component(block)
  local variable = block:pick_writable(COMPONENTS)
  if not variable then return end
  local value = block:value(pick { "float", "integer" }, COMPONENT_ROOM)
  block:say("%s%s = %s", variable.name, pick(COMPONENTS[variable.type]), value)
end

function statements.alias(block)
  local variable = block:pick_writable(COMPONENTS)
  if not variable then return end
  local value = block:value("float", COMPONENT_ROOM)
  block:say("do local alias = %s; alias%s = %s end", variable.name, pick(COMPONENTS[variable.type]), value)
end

function statements.call(block)
  if #block.helpers == 0 then return end
  local helper, arguments, names = pick(block.helpers), { "p" }, { two_names() }
  for _, type in ipairs(helper.parameters) do
    if type == "float" and random(3) == 1 then type = "integer" end
    arguments[#arguments + 1] = block:value(type, room_for(type))
  end
  local call = ("%s(%s)"):format(helper.name, table.concat(arguments, ", "))
  if random(3) == 1 then
    block:say("sum = sum ~ (%s and %s or 1)", expression.condition(block.scope, 0), call)
    return
  end
  block:say("local part, %s = %s; sum = sum ~ part", table.concat(names, ", ", 1, #helper.results), call)
  for index, type in ipairs(helper.results) do
    block:declare_local(names[index], type, room_for(type))
  end
end

function statements.branch(block)
  for arm = 1, random(2) do
    block:say("%s %s then", arm == 1 and "if" or "elseif", expression.condition(block.scope, 1))
    block:inner({}):fill(1)
  end
  if random(2) == 1 then
    block:say("else")
    block:inner({}):fill(1)
  end
  block:say("end")
end

local STEPS = {
  integer = { "", "", ", 2", ", -1", ", -3", ", %s and 2 or -1" },
  float = { ", 1.0", ", 0.75", ", -1.5", ", @(0.9)", ", %s and 1.25 or -0.75" },
}

function statements.loop(block)
  local name, type = pick(NAMES), pick { "integer", "float" }
  local step = pick(STEPS[type]):format(expression.condition(block.scope, 0))
  local from = expression.within(block.scope, type, random(0, 1), 3)
  local to = expression.within(block.scope, pick { type, type, "float" }, random(0, 1), 3)
  local direction = step:find("^, %-") and "-" or "+"
  block:say("for %s = %s, @(%s %s 2)%s do", name, from, to, direction, step)
  local body = block:inner { in_loop = true }
  body:declare_local(name, type, ROOM)
  body:fill(random(2))
  block:say("end")
end

function statements.leave_loop(block)
  if block.in_loop then block:say("if %s then break end", expression.condition(block.scope, 1)) end
end

function statements.leave_function(block)
  block:say("if %s and %s then", expression.condition(block.scope, 0), expression.condition(block.scope, 0))
  block:inner({}):say_return()
  block:say("end")
end

-- stylua: ignore
local KINDS = {
  "declare", "declare", "declare", "declare_two", "assign", "assign", "assign_two", "swap", "swap", "assign_optional",
  "count", "count", "accumulate", "accumulate", "write_component", "alias", "call", "call", "call", "branch", "branch",
  "loop", "loop", "loop", "leave_loop", "leave_loop", "leave_function",
}
local NESTS = { branch = true, loop = true }

-- Writes `count` statements, then gathers the block's own variables.
function Block:fill(count)
  while count > 0 do
    local kind, before = pick(KINDS), #self.lines
    if self.level < self.deepest or not NESTS[kind] then statements[kind](self) end
    if #self.lines > before then count = count - 1 end
  end
  local own = expression.visible(self.scope, function(variable)
    return variable.block == self and variable.writable
  end)
  for _, variable in ipairs(own) do
    self:gather(variable)
  end
end

-- Defines a function that this block's later statements may call. It takes `p` and two more arguments, and returns
-- its own `sum` and one or two more results.
function Block:add_helper(name)
  local helper = { name = name, parameters = { pick(TYPES), pick(TYPES) }, results = { pick(TYPES) } }
  helper.results[2] = random(2) == 1 and pick(TYPES) or nil
  local body, names = self:inner { results = helper.results, deepest = self.deepest - 1 }, { two_names() }
  self:say("local function %s(p, %s)", name, table.concat(names, ", "))
  for index, type in ipairs(helper.parameters) do
    body:declare_local(names[index], type, room_for(type))
  end
  body:fill_function(1)
  self:say("end")
  self.helpers[#self.helpers + 1] = helper
end

function Block:fill_function(count)
  self:say("local sum, tally = 1, 0")
  self:declare("tally", "integer", MOST_TALLY)
  self:fill(count)
  self:say_return()
end

-- The outermost block.
function Block.chunk()
  return setmetatable({ level = 0, deepest = 3, lines = {}, scope = {}, helpers = {} }, Block)
end

return Block
