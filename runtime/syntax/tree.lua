--- The tree that the parser makes, and the binding of Lua's operators.
local syntax = {}

--- A local variable or parameter. Every mention of it refers to the same table.
---@class mote.syntax.Variable
---@field name string
---@field line integer
---@field owner mote.syntax.Function the function that declares it
---@field attribute? "const"|"close"
---@field value? mote.syntax.Expression its initialiser, if it is `<const>` and has one of its own

---@class mote.syntax.Function
---@field kind "function"
---@field line integer Lua's `linedefined`, which is 0 for a chunk
---@field last_line integer Lua's `lastlinedefined`
---@field parameters mote.syntax.Variable[] with `self` first, in a method
---@field is_vararg boolean
---@field body mote.syntax.Statement[]
---@field from? integer as for any expression; that of its parameters, in a statement
---@field to? integer

---@class mote.syntax.Chunk: mote.syntax.Function
---@field functions mote.syntax.Function[] itself and all within it, in the order in which they begin

--- | kind | fields |
--- |---|---|
--- | nil, vararg | |
--- | boolean | value |
--- | number, string | value, from, to |
--- | function | those of mote.syntax.Function |
--- | table | fields |
--- | name | name, variable, environment |
--- | index | object, key |
--- | call | callee, arguments |
--- | method | object, name, arguments |
--- | binary | operator, left, right |
--- | unary | operator, operand |
--- | parentheses | inner |
---
--- `left`, `object` and `callee` may nest to any depth, as in `a + a + ...`. All else nests under 200 deep.
---@class mote.syntax.Expression
---@field kind string
---@field line integer for an operator or a call, the one that Lua would blame
---@field from? integer the offset of its first byte. Only a `left`, `object`, `callee` or target may lack this
---@field to? integer and of its last
---@field [string] any

--- A literal. The `b` of `a.b` and of `{ b = 1 }` is a string too.
---@class mote.syntax.Literal: mote.syntax.Expression
---@field value number|string
---@field from integer the offset of its first byte in the text
---@field to integer and of its last

---@class mote.syntax.Name: mote.syntax.Expression
---@field name string
---@field variable? mote.syntax.Variable nil for a global, and for the chunk's own `_ENV`
---@field environment? mote.syntax.Variable for a global, the local `_ENV` that is in scope

---@class mote.syntax.Field
---@field key? mote.syntax.Expression nil for an item of the list
---@field value mote.syntax.Expression
---@field from integer the offset of its first byte

--- | kind | fields |
--- |---|---|
--- | local | variables, values |
--- | local_function | variable, value |
--- | assign | targets, values; also for `function a.b() end` |
--- | call_statement | call |
--- | do | body |
--- | if | clauses, each `{ condition =, body = }`; otherwise, if it has an `else` |
--- | numeric_for | variable, first, limit, step if it has one, body |
--- | generic_for | variables, values, body |
--- | while, repeat | condition, body |
--- | return | values |
--- | break | |
--- | goto | label |
--- | label | name |
---@class mote.syntax.Statement
---@field kind string
---@field line integer of its first token
---@field [string] any

--- How tightly each binary operator binds.
---@type table<string, integer>
syntax.PRECEDENCE = {}
for level, operators in ipairs { "or", "and", "< > <= >= ~= ==", "|", "~", "&", "<< >>", "..", "+ -", "* / // %" } do
  for operator in operators:gmatch("%S+") do
    syntax.PRECEDENCE[operator] = level
  end
end
syntax.UNARY_PRECEDENCE = syntax.PRECEDENCE["*"] + 1
syntax.PRECEDENCE["^"] = syntax.UNARY_PRECEDENCE + 1

syntax.RIGHT_ASSOCIATIVE = { [".."] = true, ["^"] = true }
syntax.UNARY = { ["-"] = true, ["not"] = true, ["#"] = true, ["~"] = true }

local NOT_CHILDREN = { variable = true, variables = true, environment = true, parameters = true, functions = true }

--- Visits every node and every list under `root`, each before its children and in no other order. It does not recurse,
--- since chains that lean left have any depth.
---@param root table
---@param visit fun(node: any, inherited: any): any what it returns is passed to the node's children
function syntax.walk(root, visit)
  local nodes, inherited, count = { root }, {}, 1
  while count > 0 do
    local node = nodes[count]
    local passed = visit(node, inherited[count])
    count = count - 1
    for key, child in pairs(node) do
      if type(child) == "table" and not NOT_CHILDREN[key] then
        count = count + 1
        nodes[count], inherited[count] = child, passed
      end
    end
  end
end

return syntax
