--- Gives the values of the names that a function uses and does not declare.
local free = {}

-- stylua: ignore
local BINARY = {
  ["+"] = function(a, b) return a + b end,
  ["-"] = function(a, b) return a - b end,
  ["*"] = function(a, b) return a * b end,
  ["/"] = function(a, b) return a / b end,
  ["//"] = function(a, b) return a // b end,
  ["%"] = function(a, b) return a % b end,
  ["^"] = function(a, b) return a ^ b end,
  ["&"] = function(a, b) return a & b end,
  ["|"] = function(a, b) return a | b end,
  ["~"] = function(a, b) return a ~ b end,
  ["<<"] = function(a, b) return a << b end,
  [">>"] = function(a, b) return a >> b end,
}

-- stylua: ignore
local UNARY = {
  ["-"] = function(a) return -a end,
  ["~"] = function(a) return ~a end,
  ["not"] = function(a) return not a end,
}

--- The value of an expression that Lua worked out as it compiled. It does so for `and` and `or` only where the right
--- operand is sure to be the result.
---@param node mote.syntax.Expression
---@param known table<mote.syntax.Variable, any>
---@return any
local function fold(node, known)
  local chain = {}
  while node.kind == "binary" and BINARY[node.operator] do
    chain[#chain + 1], node = node, node.left
  end

  local value = node.value
  if node.kind == "binary" or node.kind == "parentheses" then
    value = fold(node.right or node.inner, known)
  elseif node.kind == "unary" then
    value = UNARY[node.operator](fold(node.operand, known))
  elseif node.kind == "name" then
    if known[node.variable] == nil then known[node.variable] = fold(node.variable.value, known) end
    value = known[node.variable]
  end
  for index = #chain, 1, -1 do
    value = BINARY[chain[index].operator](value, fold(chain[index].right, known))
  end
  return value
end

local function index(environment, name)
  return environment[name]
end

--- The reader takes a name from the body of `f`, and gives its value at the time of asking.
---@param f function
---@return fun(name: mote.syntax.Name): any
function free.reader(f)
  local slots, known = {}, {}
  for slot = 1, debug.getinfo(f, "u").nups do
    slots[debug.getupvalue(f, slot)] = slot
  end

  -- A `<const>` local whose value Lua could work out is no upvalue.
  local function outer(name, variable)
    if slots[name] then return (select(2, debug.getupvalue(f, slots[name]))) end
    return variable and variable.value and fold(variable.value, known)
  end

  return function(node)
    if node.variable or node.name == "_ENV" then return outer(node.name, node.variable) end
    -- A strict environment raises for a global that is not set.
    local is_set, value = pcall(index, outer("_ENV", node.environment), node.name)
    if is_set then return value end
  end
end

return free
