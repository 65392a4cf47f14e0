--- Where in the loaded scripts a value is to be found, so that a restore can use the same one: a module's metatable, or
--- the variable that two hooks share. The files of this folder run both in the game's Lua state and in a mod's.
local errors = require("runtime.base.errors")

local origins = {}

--- One step from a root, or from what another step leads to.
---@class mote.Path
---@field parent? integer the number of that step. A root has none
---@field script? integer a root's. The root of what belongs to no script, such as `math`, has none
---@field key? string|number|boolean in a table
---@field upvalue? string the name of one of a function's
---@field line? integer on which that function starts
---@field metatable? boolean

--- The same, as it is found. Only the steps that are needed become paths.
---@class mote.Step
---@field from? mote.Step
---@field script? integer
---@field path? integer
---@field [string] any

local sub = string.sub

local IS_KEY = { string = true, number = true, boolean = true }

--- Whether all that there is to a value is its fields and its metatable.
---@param value any
---@param classes table<string, table> those of mote's that are nothing more
---@return boolean
function origins.is_plain(value, classes)
  local class = errors.class_of(value)
  return type(value) == "table" and (not class or classes[class] ~= nil or sub(class, 1, 5) ~= "mote.")
end

--- Whether it is written in Lua, and is no part of mote.
---@param value any
---@return boolean
function origins.is_users(value)
  local written = type(value) == "function" and debug.getinfo(value, "S")
  return written and written.what ~= "C" and sub(written.source, 1, 7) ~= "=[mote]" or false
end

--- Gives a step to each value and each upvalue that can be reached from a root, and has none yet.
---@param steps table<any, mote.Step>
---@param root table
---@param script? integer
---@param classes table<string, table>
function origins.add_root(steps, root, script, classes)
  local waiting, count = { root }, 1
  steps[root] = { script = script }
  local function reach(value, step)
    if value == nil or IS_KEY[type(value)] or steps[value] then return end
    steps[value], waiting[count + 1], count = step, value, count + 1
  end
  local function reach_upvalues(f)
    local written = debug.getinfo(f, "Su")
    for index = 1, written.nups do
      local id, name, held = debug.upvalueid(f, index), debug.getupvalue(f, index)
      local step = { from = steps[f], script = script, upvalue = name, line = written.linedefined }
      steps[id] = steps[id] or step
      reach(held, step)
    end
  end
  for _, value in ipairs(waiting) do
    local from = steps[value]
    if origins.is_plain(value, classes) and value ~= _G then
      for key, member in next, value do
        if IS_KEY[type(key)] and not IS_KEY[type(member)] then
          reach(member, { from = from, script = script, key = key })
        end
      end
      reach(debug.getmetatable(value), { from = from, script = script, metatable = true })
    end
    if origins.is_users(value) then reach_upvalues(value) end
  end
end

--- The number of a step's path in a list, to which it is added with those before it.
---@param step mote.Step
---@param paths mote.Path[]
---@return integer
function origins.number(step, paths)
  local chain = {}
  local link = step --[[@as mote.Step?]]
  while link and not link.path do
    chain[#chain + 1], link = link, link.from
  end
  for index = #chain, 1, -1 do
    local each = chain[index]
    local parent = each.from and each.from.path
    paths[#paths + 1] = { parent = parent, key = each.key, upvalue = each.upvalue, line = each.line }
    paths[#paths].metatable, paths[#paths].script, each.path = each.metatable, not parent and each.script or nil, #paths
  end
  return step.path
end

--- What a restore may do with the variables of a script.
---@class mote.Root
---@field root table<string, table>
---@field is_same? boolean its code is as it was
---@field is_caller? boolean it has called `restore`, so it keeps what it knows

--- Where a path leads now.
---@class mote.Found
---@field value any
---@field owner mote.Root
---@field holder? function of the upvalue, if it leads to one
---@field index? integer of that upvalue

---@param from mote.Found
---@param path mote.Path
---@return mote.Found?
local function follow(from, path, classes)
  local value, owner = from.value, from.owner
  if origins.is_plain(value, classes) and not path.upvalue then
    if path.metatable then return { value = debug.getmetatable(value), owner = owner } end
    return { value = rawget(value, path.key), owner = owner }
  end
  local written = path.upvalue and origins.is_users(value) and debug.getinfo(value, "Su")
  if not written or owner.is_same and written.linedefined ~= path.line then return nil end
  for index = 1, written.nups do
    local name, held = debug.getupvalue(value, index)
    if name == path.upvalue then return { value = held, owner = owner, holder = value, index = index } end
  end
end

--- Follows each path, as far as it still leads anywhere.
---@param paths mote.Path[]
---@param roots table<integer, mote.Root> by script, and at 0 for what belongs to none
---@param classes table<string, table>
---@return table<integer, mote.Found>
function origins.find(paths, roots, classes)
  local found = {}
  for number, path in ipairs(paths) do
    local owner, from = not path.parent and roots[path.script or 0], found[path.parent or false]
    found[number] = owner and { value = owner.root, owner = owner } or from and follow(from, path, classes)
  end
  return found
end

return origins
