--- What the locals at the top of a file stand for: values, parts of `mote` and `math`, and helper functions.
local syntax = require("runtime.syntax.tree")

---@class mote.document.Names
---@field private values table<mote.syntax.Variable, mote.syntax.Expression> of those that are never assigned again
---@field private uses table<mote.syntax.Variable, integer>
---@field private declared { variable: mote.syntax.Variable, after: integer }[]
---@field shadows boolean whether any name is declared twice
local Names = {}
Names.__index = Names

local DEEPEST = 16

--- A local that holds one of these is a value that may be edited, and not another name for it.
local VALUES = { ["math.huge"] = true, ["mote.shape.point"] = true }

---@param chunk mote.syntax.Chunk
---@return mote.document.Names
function Names.new(chunk)
  local values, uses, declared, seen, shadows, after = {}, {}, {}, {}, false, 0
  local function declare(variable, value)
    values[variable], declared[#declared + 1] = value, { variable = variable, after = after }
    shadows, seen[variable.name] = shadows or seen[variable.name] == true, true
  end
  for _, statement in ipairs(chunk.body) do
    if statement.kind == "local_function" then declare(statement.variable, statement.value) end
    if statement.kind == "local" then
      after = statement.values[1] and statement.values[#statement.values].to or after
      for index, variable in ipairs(statement.variables) do
        declare(variable, statement.values[index])
      end
    end
  end
  syntax.walk(chunk.body, function(node)
    if node.kind == "name" and node.variable then uses[node.variable] = (uses[node.variable] or 0) + 1 end
    for index = 1, node.targets and #node.targets or 0 do
      values[node.targets[index].variable or false] = nil
    end
  end)
  return setmetatable({ values = values, uses = uses, declared = declared, shadows = shadows }, Names)
end

--- The value of a local that is assigned once, and used only here.
---@param expression mote.syntax.Expression
---@return mote.syntax.Expression?
function Names:follow(expression)
  local variable = expression.variable
  return variable and self.uses[variable] == 1 and self.values[variable] or nil
end

--- What an expression names, such as "mote.force.drag" or "math.rad", whatever it is called here.
---@param expression mote.syntax.Expression?
---@param depth? integer
---@return string?
function Names:path(expression, depth)
  depth = (depth or 0) + 1
  if not expression or depth > DEEPEST then return nil end
  if expression.kind == "name" then
    if expression.variable then return self:path(self.values[expression.variable], depth) end
    return not expression.environment and expression.name or nil
  elseif expression.kind == "parentheses" then
    return self:path(expression.inner, depth)
  elseif expression.kind == "index" and expression.key.kind == "string" then
    local object = self:path(expression.object, depth)
    return object and object .. "." .. expression.key.value
  elseif expression.kind == "call" and expression.arguments[1] and expression.arguments[1].value == "mote" then
    return self:path(expression.callee, depth) == "require" and "mote" or nil
  end
end

--- The shortest way to write a path at an offset in the file.
---@param path string
---@param offset integer
---@return string
function Names:spell(path, offset)
  local visible = {}
  for index, declared in ipairs(self.declared) do
    if declared.after < offset then visible[declared.variable.name] = index end
  end
  local best, covered = path:gsub("^mote", 'require("mote")'), 0
  if visible.math then best = best:gsub("^math", "_G.math") end
  for index, declared in ipairs(self.declared) do
    local name = declared.variable.name
    local prefix = visible[name] == index and self:path(self.values[declared.variable])
    if prefix and not VALUES[prefix] and #prefix > covered and (path .. "."):sub(1, #prefix + 1) == prefix .. "." then
      best, covered = name .. path:sub(#prefix + 1), #prefix
    end
  end
  return best
end

---@private
---@return mote.syntax.Expression?
function Names:callee(call)
  local callee = call.kind == "call" and self.values[call.callee.variable or false]
  return callee and callee.kind == "function" and callee or nil
end

--- Whether an expression at the end of a list may stand for several items.
---@param expression mote.syntax.Expression
---@return boolean
function Names:spreads(expression)
  if expression.kind ~= "call" then return expression.kind == "vararg" end
  local callee = self:callee(expression)
  local last = callee and callee.body[#callee.body]
  local results = last and last.kind == "return" and last.values or { expression }
  return #results ~= 1 or self:path(results[1].callee) == "table.unpack"
end

local function field_of(expression, parameter)
  local is_field = expression.kind == "index" and expression.object.variable == parameter
  return is_field and expression.key.kind == "string" and expression.key.value or nil
end

--- A field that a helper sets. One that is `optional` gives way to the caller's: `t.x = t.x or 1`.
---@alias mote.document.Preset { value: mote.syntax.Expression, optional: boolean }

---@return boolean plain whether the body does nothing with the parameter but use its fields, and return it
local function note_presets(body, parameter, presets)
  local mentions, returns = 0, 0
  syntax.walk(body, function(node)
    if node.kind == "return" then returns = returns + 1 end
    if node.kind == "name" and node.variable == parameter then mentions = mentions + 1 end
    if field_of(node, parameter) then mentions = mentions - 1 end
    for index = 1, node.targets and #node.targets or 0 do
      local target, value = node.targets[index], node.values[math.min(index, #node.values)]
      local whole = target
      while whole.kind == "index" and not field_of(whole, parameter) do
        whole = whole.object
      end
      local key = field_of(whole, parameter)
      if key then
        local optional = whole == target and value.operator == "or" and field_of(value.left, parameter) == key
        if not presets[key] or presets[key].optional then presets[key] = { value = value, optional = optional } end
      end
    end
  end)
  return mentions == 1 and returns == 1
end

--- Sees through a call of a local function that sets some fields of a table and returns it.
---@param call mote.syntax.Expression
---@param presets table<string, mote.document.Preset> gains the fields that it sets
---@param depth? integer
---@return mote.syntax.Expression? argument that is returned
function Names:helped(call, presets, depth)
  local callee = self:callee(call)
  local last = callee and callee.body[#callee.body]
  if not callee or not last or last.kind ~= "return" or #last.values ~= 1 or depth == DEEPEST then return nil end
  local result = last.values[1]
  while result and result.kind == "call" do
    result = self:helped(result, presets, (depth or 0) + 1)
  end
  for index, parameter in ipairs(callee.parameters) do
    if result and result.variable == parameter and note_presets(callee.body, parameter, presets) then
      return call.arguments[index]
    end
  end
end

return Names
