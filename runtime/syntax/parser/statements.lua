--- Parses statements.
local cursor = require("runtime.syntax.parser.cursor")
local expressions = require("runtime.syntax.parser.expressions")
local lexer = require("runtime.syntax.lexer")
local scopes = require("runtime.syntax.parser.scopes")
local slices = require("runtime.base.slices")

local accept, advance, close, expect = cursor.accept, lexer.advance, cursor.close, cursor.expect
local expression = expressions.one

local BLOCK_ENDS = { ["end"] = true, ["else"] = true, ["elseif"] = true, ["until"] = true, ["<eof>"] = true }

--- Statements, by their first token, which has been passed. Each gives a node or adds its own to `body`.
---@type table<string, fun(parse: mote.Parse, line: integer, body: mote.syntax.Statement[]): mote.syntax.Statement?>
local STATEMENTS = {}

local function check_target(parse, target)
  if target.kind ~= "name" and target.kind ~= "index" then lexer.fail_near(parse, "syntax error") end
  if target.variable and target.variable.attribute then
    lexer.fail(parse, ("attempt to assign to const variable '%s'"):format(target.name))
  end
end

local function assignment_or_call(parse, line)
  local first = expressions.suffixed(parse)
  if parse.kind ~= "=" and parse.kind ~= "," then
    if first.kind ~= "call" and first.kind ~= "method" then lexer.fail_near(parse, "syntax error") end
    return { kind = "call_statement", line = line, call = first }
  end
  local targets = { first }
  check_target(parse, first)
  while accept(parse, ",") do
    targets[#targets + 1] = expressions.suffixed(parse)
    cursor.descend(parse)
    check_target(parse, targets[#targets])
  end
  expect(parse, "=")
  return { kind = "assign", line = line, targets = targets, values = expressions.list(parse) }
end

local function statement(parse, body)
  local depth, line, keyed = cursor.descend(parse), parse.line, STATEMENTS[parse.kind]
  if keyed then advance(parse) end
  local node = (keyed or assignment_or_call)(parse, line, body)
  body[#body + 1], parse.depth = node, depth
end

--- Reads statements up to the end of their block.
---@param parse mote.Parse
---@return mote.syntax.Statement[]
local function statements(parse)
  local body = {}
  while not BLOCK_ENDS[parse.kind] do
    local is_last = parse.kind == "return"
    statement(parse, body)
    slices.pause()
    if is_last then break end
  end
  return body
end

local function block(parse, is_loop)
  scopes.enter_block(parse, is_loop)
  local body = statements(parse)
  scopes.leave_block(parse)
  return body
end

STATEMENTS[";"] = function() end

STATEMENTS["do"] = function(parse, line)
  local body = block(parse)
  close(parse, "end", "do", line)
  return { kind = "do", line = line, body = body }
end

STATEMENTS["if"] = function(parse, line)
  local clauses = {}
  repeat
    local condition = expression(parse)
    expect(parse, "then")
    clauses[#clauses + 1] = { condition = condition, body = block(parse) }
  until not accept(parse, "elseif")
  local otherwise = accept(parse, "else") and block(parse) or nil
  close(parse, "end", "if", line)
  return { kind = "if", line = line, clauses = clauses, otherwise = otherwise }
end

STATEMENTS["while"] = function(parse, line)
  local condition = expression(parse)
  expect(parse, "do")
  local body = block(parse, true)
  close(parse, "end", "while", line)
  return { kind = "while", line = line, condition = condition, body = body }
end

STATEMENTS["repeat"] = function(parse, line)
  scopes.enter_block(parse, true)
  local body = statements(parse)
  close(parse, "until", "repeat", line)
  local condition = expression(parse)
  scopes.leave_block(parse)
  return { kind = "repeat", line = line, body = body, condition = condition }
end

--- Lua keeps a loop's state in unnamed variables, which count towards its limit.
local function declare_loop_state(parse, count)
  for _ = 1, count do
    scopes.declare(parse, "(for state)", parse.line)
  end
end

local function numeric_header(parse, name, line)
  declare_loop_state(parse, 3)
  local node = { kind = "numeric_for", variable = scopes.declare(parse, name, line) }
  advance(parse)
  node.first = expression(parse)
  expect(parse, ",")
  node.limit = expression(parse)
  node.step = accept(parse, ",") and expression(parse) or nil
  return node
end

local function generic_header(parse, name, line)
  if parse.kind ~= "," and parse.kind ~= "in" then lexer.fail_near(parse, "'=' or 'in' expected") end
  declare_loop_state(parse, 4)
  local variables = { scopes.declare(parse, name, line) }
  while accept(parse, ",") do
    variables[#variables + 1] = scopes.declare(parse, cursor.name(parse))
  end
  expect(parse, "in")
  return { kind = "generic_for", variables = variables, values = expressions.list(parse) }
end

STATEMENTS["for"] = function(parse, line)
  scopes.enter_block(parse, true)
  local name, name_line = cursor.name(parse)
  local node = (parse.kind == "=" and numeric_header or generic_header)(parse, name, name_line)
  expect(parse, "do")
  scopes.activate(parse)
  node.line, node.body = line, block(parse)
  close(parse, "end", "for", line)
  scopes.leave_block(parse)
  return node
end

STATEMENTS["function"] = function(parse, line)
  local target = expressions.name(parse) ---@type mote.syntax.Expression
  while parse.kind == "." do
    target = expressions.member(parse, target)
  end
  local is_method = parse.kind == ":"
  if is_method then target = expressions.member(parse, target) end
  local value = expressions.function_body(parse, line, is_method)
  check_target(parse, target)
  return { kind = "assign", line = line, targets = { target }, values = { value } }
end

local function local_function(parse, line)
  local variable = scopes.declare(parse, cursor.name(parse))
  scopes.activate(parse)
  local value = expressions.function_body(parse, parse.line)
  return { kind = "local_function", line = line, variable = variable, value = value }
end

local function attribute(parse)
  local name = cursor.name(parse)
  expect(parse, ">")
  if name ~= "const" and name ~= "close" then lexer.fail(parse, ("unknown attribute '%s'"):format(name)) end
  return name
end

STATEMENTS["local"] = function(parse, line)
  if accept(parse, "function") then return local_function(parse, line) end
  local variables, closes = {}, false
  repeat
    local variable = scopes.declare(parse, cursor.name(parse))
    if accept(parse, "<") then variable.attribute = attribute(parse) end
    if variable.attribute == "close" then
      if closes then lexer.fail(parse, "multiple to-be-closed variables in local list") end
      closes = true
    end
    variables[#variables + 1] = variable
  until not accept(parse, ",")
  local values = accept(parse, "=") and expressions.list(parse) or {}
  for index = 1, #variables do
    if variables[index].attribute == "const" then variables[index].value = values[index] end
  end
  scopes.activate(parse)
  return { kind = "local", line = line, variables = variables, values = values }
end

STATEMENTS["return"] = function(parse, line)
  local values = (BLOCK_ENDS[parse.kind] or parse.kind == ";") and {} or expressions.list(parse)
  accept(parse, ";")
  return { kind = "return", line = line, values = values }
end

STATEMENTS["break"] = function(parse, line)
  scopes.jump(parse, "break", line)
  return { kind = "break", line = line }
end

STATEMENTS["goto"] = function(parse, line)
  local label = cursor.name(parse)
  scopes.jump(parse, label, line)
  return { kind = "goto", line = line, label = label }
end

--- Whether a label ends its block shows only after the labels and semicolons that follow it.
STATEMENTS["::"] = function(parse, line, body)
  local name = cursor.name(parse)
  expect(parse, "::")
  body[#body + 1] = { kind = "label", line = line, name = name }
  while parse.kind == ";" or parse.kind == "::" do
    statement(parse, body)
  end
  scopes.label(parse, name, line, BLOCK_ENDS[parse.kind] and parse.kind ~= "until" or false)
end

return statements
