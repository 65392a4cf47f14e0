--- Parses expressions. Chains that lean left, such as `a + b + c` and `a.b.c`, are read in a loop.
local cursor = require("runtime.syntax.parser.cursor")
local lexer = require("runtime.syntax.lexer")
local scopes = require("runtime.syntax.parser.scopes")
local slices = require("runtime.base.slices")
local syntax = require("runtime.syntax.tree")

local accept, advance, close, expect = cursor.accept, lexer.advance, cursor.close, cursor.expect
local PRECEDENCE, RIGHT_ASSOCIATIVE, UNARY = syntax.PRECEDENCE, syntax.RIGHT_ASSOCIATIVE, syntax.UNARY

local expressions = {}

--- Lua blames these on the line where their right operand ends, and others on their own.
local ORDERINGS = { ["<"] = true, ["<="] = true, [">"] = true, [">="] = true }

local expression

---@param parse mote.Parse
---@return mote.syntax.Expression[]
function expressions.list(parse)
  local list = { expression(parse) }
  while accept(parse, ",") do
    list[#list + 1] = expression(parse)
  end
  return list
end

---@param parse mote.Parse
---@return mote.syntax.Name
function expressions.name(parse)
  local name, line = cursor.name(parse)
  local variable = parse.visible[name]
  if variable then return { kind = "name", line = line, name = name, variable = variable } end
  return { kind = "name", line = line, name = name, environment = parse.visible._ENV }
end

--- Reads the `.name` or `:name` that follows an object.
---@param parse mote.Parse
---@param object mote.syntax.Expression
---@return mote.syntax.Expression
function expressions.member(parse, object)
  advance(parse)
  local from, to = parse.from, parse.to
  local name, line = cursor.name(parse)
  local key = { kind = "string", line = line, value = name, from = from, to = to }
  return { kind = "index", line = line, object = object, key = key }
end

--- Reads a function from its parameters to its `end`.
---@param parse mote.Parse
---@param line integer
---@param is_method? boolean
---@return mote.syntax.Function
function expressions.function_body(parse, line, is_method)
  local parameters = {}
  local node = { kind = "function", line = line, parameters = parameters, is_vararg = false, from = parse.from }
  scopes.enter_function(parse, node)
  expect(parse, "(")
  if is_method then parameters[1] = scopes.declare(parse, "self", line) end
  if parse.kind ~= ")" then
    repeat
      node.is_vararg = accept(parse, "...")
      if not node.is_vararg then parameters[#parameters + 1] = scopes.declare(parse, cursor.name(parse)) end
    until node.is_vararg or not accept(parse, ",")
  end
  scopes.activate(parse)
  expect(parse, ")")
  node.body = parse.statements(parse)
  node.last_line, node.to = parse.line, parse.to
  close(parse, "end", "function", line)
  scopes.leave_function(parse)
  return node
end

local function bracketed(parse)
  advance(parse)
  local key = expression(parse)
  expect(parse, "]")
  return key
end

---@return mote.syntax.Field
local function field(parse)
  local from, to = parse.from, parse.to
  if parse.kind == "[" then
    local key = bracketed(parse)
    expect(parse, "=")
    return { key = key, value = expression(parse), from = from }
  end
  local first = expression(parse)
  if first.kind ~= "name" or not accept(parse, "=") then return { value = first, from = from } end
  local key = { kind = "string", line = first.line, value = first.name, from = from, to = to }
  return { key = key, value = expression(parse), from = from }
end

local function constructor(parse)
  local line, from, fields = parse.line, parse.from, {}
  advance(parse)
  while parse.kind ~= "}" do
    fields[#fields + 1] = field(parse)
    slices.pause()
    if not (accept(parse, ",") or accept(parse, ";")) then break end
  end
  close(parse, "}", "{", line)
  return { kind = "table", line = line, fields = fields, from = from, to = parse.previous_to }
end

local function literal(parse)
  local kind = parse.kind
  local line = kind == "string" and parse.first_line or parse.line
  local node = { kind = kind, line = line, value = parse.value, from = parse.from, to = parse.to }
  advance(parse)
  return node
end

local function arguments(parse)
  local kind, line = parse.kind, parse.line
  if kind == "string" then return { literal(parse) } end
  if kind == "{" then return { constructor(parse) } end
  if kind ~= "(" then lexer.fail_near(parse, "function arguments expected") end
  advance(parse)
  local list = parse.kind == ")" and {} or expressions.list(parse)
  close(parse, ")", "(", line)
  return list
end

local function parentheses(parse)
  local line = parse.line
  if not accept(parse, "(") then lexer.fail_near(parse, "unexpected symbol") end
  local inner = expression(parse)
  close(parse, ")", "(", line)
  return { kind = "parentheses", line = line, inner = inner }
end

--- Reads a name or parentheses, and the indexing and calls that follow.
---@param parse mote.Parse
---@return mote.syntax.Expression
function expressions.suffixed(parse)
  local line = parse.line
  ---@type mote.syntax.Expression
  local node = parse.kind == "name" and expressions.name(parse) or parentheses(parse)
  while true do
    local kind = parse.kind
    if kind == "." then
      node = expressions.member(parse, node)
    elseif kind == "(" or kind == "{" or kind == "string" then
      node = { kind = "call", line = line, callee = node, arguments = arguments(parse) }
    elseif kind == "[" then
      local key = bracketed(parse)
      node = { kind = "index", line = parse.previous_line, object = node, key = key }
    elseif kind == ":" then
      advance(parse)
      local name = cursor.name(parse)
      node = { kind = "method", line = line, object = node, name = name, arguments = arguments(parse) }
    else
      return node
    end
  end
end

local function boolean(parse)
  local node = { kind = "boolean", line = parse.line, value = parse.kind == "true" }
  advance(parse)
  return node
end

--- Operands, by their first token.
---@type table<string, fun(parse: mote.Parse): mote.syntax.Expression|mote.syntax.Function>
local OPERANDS = { number = literal, string = literal, ["true"] = boolean, ["false"] = boolean, ["{"] = constructor }

OPERANDS["nil"] = function(parse)
  advance(parse)
  return { kind = "nil", line = parse.previous_line }
end

OPERANDS["..."] = function(parse)
  if not parse.scope.node.is_vararg then lexer.fail(parse, "cannot use '...' outside a vararg function") end
  advance(parse)
  return { kind = "vararg", line = parse.previous_line }
end

OPERANDS["function"] = function(parse)
  advance(parse)
  return expressions.function_body(parse, parse.line)
end

for operator in pairs(UNARY) do
  OPERANDS[operator] = function(parse)
    local line = parse.line
    advance(parse)
    return { kind = "unary", line = line, operator = operator, operand = expression(parse, syntax.UNARY_PRECEDENCE) }
  end
end

---@param parse mote.Parse
---@param floor? integer it stops at an operator that binds no more tightly than this
---@return mote.syntax.Expression
function expression(parse, floor)
  local depth, from = cursor.descend(parse), parse.from
  local node = (OPERANDS[parse.kind] or expressions.suffixed)(parse)
  local precedence = PRECEDENCE[parse.kind]
  while precedence and precedence > (floor or 0) do
    local operator, line = parse.kind, parse.line
    advance(parse)
    local right = expression(parse, RIGHT_ASSOCIATIVE[operator] and precedence - 1 or precedence)
    if ORDERINGS[operator] then line = parse.previous_line end
    node = { kind = "binary", line = line, operator = operator, left = node, right = right }
    precedence = PRECEDENCE[parse.kind]
  end
  parse.depth, node.from, node.to = depth, from, parse.previous_to
  return node --[[@as mote.syntax.Expression]]
end

expressions.one = expression

return expressions
