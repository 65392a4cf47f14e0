--- Which variables and labels are in sight, and Lua's rules for them. An error is raised at the token where Lua's is.
local lexer = require("runtime.syntax.lexer")

local scopes = {}

local MOST_LOCALS = 200

--- A `goto` or `break` that has not met its target.
---@class mote.Jump
---@field label string
---@field line integer
---@field offset integer in the text
---@field active integer how many variables it has in scope

---@class mote.BlockScope
---@field outer? mote.BlockScope
---@field active integer how many variables were in scope when it began
---@field is_loop? boolean
---@field labels? string[]
---@field jumps? table<string, mote.Jump[]> by label

---@class mote.FunctionScope
---@field outer? mote.FunctionScope
---@field node mote.syntax.Function
---@field block mote.BlockScope
---@field variables mote.syntax.Variable[] those in scope, then those that are declared and not yet in it
---@field active integer how many are in scope
---@field shadowed (mote.syntax.Variable?)[] what each of them hides
---@field labels table<string, integer> the lines of those in sight

--- Makes a variable, which is out of sight until `activate`.
---@param parse mote.Parse
---@param name string
---@param line integer
---@return mote.syntax.Variable
function scopes.declare(parse, name, line)
  local scope = parse.scope
  local variable, count = { name = name, line = line, owner = scope.node }, #scope.variables
  if count == MOST_LOCALS then
    lexer.fail_near(parse, ("too many local variables (the limit is %d in a function)"):format(MOST_LOCALS))
  end
  scope.variables[count + 1] = variable
  return variable
end

---@param parse mote.Parse
function scopes.activate(parse)
  local scope, visible = parse.scope, parse.visible
  local variables = scope.variables
  for index = scope.active + 1, #variables do
    local variable = variables[index]
    scope.shadowed[index], visible[variable.name] = visible[variable.name], variable
  end
  scope.active = #variables
end

---@param parse mote.Parse
---@param is_loop? boolean
function scopes.enter_block(parse, is_loop)
  local scope = parse.scope
  scope.block = { outer = scope.block, active = scope.active, is_loop = is_loop }
end

---@param block mote.BlockScope
---@param jump mote.Jump
local function add_jump(block, jump)
  block.jumps = block.jumps or {}
  local list = block.jumps[jump.label] or {}
  block.jumps[jump.label], list[#list + 1] = list, jump
end

local function refuse_first_jump(parse, jumps)
  local first
  for _, list in pairs(jumps) do
    if not first or list[1].offset < first.offset then first = list[1] end
  end
  if not first then return end
  if first.label == "break" then lexer.fail(parse, ("break outside a loop at line %d"):format(first.line)) end
  lexer.fail(parse, ("no visible label '%s' for goto at line %d"):format(first.label, first.line))
end

---@param parse mote.Parse
function scopes.leave_block(parse)
  local scope, visible = parse.scope, parse.visible
  local block, variables = scope.block, scope.variables
  for index = scope.active, block.active + 1, -1 do
    visible[variables[index].name], variables[index] = scope.shadowed[index], nil
  end
  scope.block, scope.active = block.outer, block.active
  for index = 1, block.labels and #block.labels or 0 do
    scope.labels[block.labels[index]] = nil
  end

  if not block.jumps then return end
  if block.is_loop then block.jumps["break"] = nil end
  if not block.outer then return refuse_first_jump(parse, block.jumps) end
  for _, list in pairs(block.jumps) do
    for _, jump in ipairs(list) do
      jump.active = block.active
      add_jump(block.outer, jump)
    end
  end
end

---@param parse mote.Parse
---@param node mote.syntax.Function
function scopes.enter_function(parse, node)
  parse.functions[#parse.functions + 1] = node
  parse.scope =
    { outer = parse.scope, node = node, block = { active = 0 }, variables = {}, active = 0, shadowed = {}, labels = {} }
end

---@param parse mote.Parse
function scopes.leave_function(parse)
  scopes.leave_block(parse)
  parse.scope = parse.scope.outer
end

---@param parse mote.Parse
---@param label string "break" for a `break`, since no label can have that name
---@param line integer
function scopes.jump(parse, label, line)
  local scope = parse.scope
  if scope.labels[label] then return end
  add_jump(scope.block, { label = label, line = line, offset = parse.from, active = scope.active })
end

---@param parse mote.Parse
---@param name string
---@param line integer
---@param ends_block boolean such a label is outside the scope of its block's variables
function scopes.label(parse, name, line, ends_block)
  local scope = parse.scope
  local block = scope.block
  if scope.labels[name] then
    lexer.fail(parse, ("label '%s' already defined on line %d"):format(name, scope.labels[name]))
  end
  block.labels = block.labels or {}
  block.labels[#block.labels + 1], scope.labels[name] = name, line

  -- The earliest jump has the fewest variables in scope.
  local jump = block.jumps and block.jumps[name] and block.jumps[name][1]
  if not jump then return end
  if not ends_block and jump.active < scope.active then
    local skipped = scope.variables[jump.active + 1].name
    lexer.fail(parse, ("goto %s at line %d jumps into the scope of local '%s'"):format(name, jump.line, skipped))
  end
  block.jumps[name] = nil
end

return scopes
