--- Reads the stack of a sleeping coroutine, and builds such a stack again.
local origins = require("runtime.script.snapshot.values.origins")

local stacks = {}

local unpack = table.unpack

--- PROLOGUE in bytecode.lua.
local PROLOGUE = 3

--- One call on a stack. That of `pcall` has no fields.
---@class mote.StackFrame
---@field f? function
---@field level? integer
---@field pc? integer the instruction that it is at, in the function as it was written
---@field registers? table from 1, with their number as `n`
---@field varargs? table the same

--- The dump of the function that each resumed one was made from.
---@type table<function, string>
stacks.resumed = setmetatable({}, { __mode = "k" })

--- The functions through which a resumed frame calls `pcall`.
local relays = setmetatable({}, { __mode = "k" })

--- A restored table has its keys in another order, so a loop over `pairs` goes on through a list of those that it had left.
---@param rest { table: table, after: table }
function stacks.next_of_rest(rest, key)
  repeat
    key = rest.after[key]
  until key == nil or rawget(rest.table, key) ~= nil
  return key, rawget(rest.table, key)
end

local function rest_of(whole, key)
  local after = {}
  for following in next, whole, key do
    after[key], key = following, following
  end
  return { table = whole, after = after }
end

--- The values below the register of what it is calling.
---@return mote.StackFrame
local function read_frame(thread, level, f, call_site)
  local pc, instruction = call_site(thread, level)
  local registers, varargs = { n = instruction >> 7 & 0xff }, { n = 0 }
  for index = 1, registers.n do
    local name
    name, registers[index] = debug.getlocal(thread, level, index)
    if index > 2 and name == "(for state)" and registers[index - 2] == next and registers[index] ~= nil then
      registers[index - 2], registers[index - 1] = stacks.next_of_rest, rest_of(registers[index - 1], registers[index])
    end
  end
  while debug.getlocal(thread, level, -varargs.n - 1) do
    varargs.n = varargs.n + 1
    varargs[varargs.n] = select(2, debug.getlocal(thread, level, -varargs.n))
  end
  pc = stacks.resumed[f] and pc - PROLOGUE or pc
  return { f = f, level = level, pc = pc, registers = registers, varargs = varargs }
end

--- The calls of scripts' functions on a stack, innermost first. It gives nil if anything but `pcall` lies between them.
--- The thread must not be the running one, whose levels would change.
---@param thread thread
---@param state mote.LuaState
---@param waits table<function, true> the calls that it may be waiting in
---@return mote.StackFrame[]?
function stacks.read(thread, state, waits)
  local frames, is_waiting, has_gap = {}, false, false
  for level = 0, 1 << 62 do
    local call = debug.getinfo(thread, level, "Sf")
    if not call then break end
    if state.environment_of(call.source) then
      if has_gap or not is_waiting then return nil end
      frames[#frames + 1] = read_frame(thread, level, call.func, state.call_site)
    elseif waits[call.func] and #frames == 0 then
      is_waiting = true
    elseif is_waiting and call.func == pcall then
      frames[#frames + 1] = {}
    elseif is_waiting and not relays[call.func] then
      if origins.is_users(call.func) then return nil end
      has_gap = #frames > 0
    end
  end
  return is_waiting and frames or nil
end

--- Finds which upvalues are still locals of a sleeping function. Each local is swapped for a marker, and an upvalue
--- that then shows the marker is that local.
---@param frames table<mote.StackFrame, thread>
---@param upvalues { holder: function, index: integer }[]
---@param found fun(frame: mote.StackFrame, register: integer, upvalue: table)
function stacks.find_shared(frames, upvalues, found)
  local markers = {}
  for frame, thread in next, frames do
    for register = 1, frame.registers.n do
      local _, value = debug.getlocal(thread, frame.level, register)
      markers[{ thread = thread, frame = frame, register = register, value = value }] = false
    end
  end
  for marker in next, markers do
    debug.setlocal(marker.thread, marker.frame.level, marker.register, marker)
  end
  for _, upvalue in ipairs(upvalues) do
    local _, value = debug.getupvalue(upvalue.holder, upvalue.index)
    if markers[value or false] == false then markers[value] = upvalue end
  end
  for marker in next, markers do
    debug.setlocal(marker.thread, marker.frame.level, marker.register, marker.value)
  end
  for marker, upvalue in next, markers do
    if upvalue then found(marker.frame, marker.register, upvalue) end
  end
end

local function nothing() end

--- Makes a function that calls `inner` under `pcall`.
---@param inner function
---@return function
function stacks.protected(inner)
  local function relay()
    return pcall(inner)
  end
  relays[relay] = true
  return relay
end

--- Makes a function that calls one resumed frame, which in turn calls `inner`.
---@param f function the resumed function
---@param resumption mote.Resumption
---@param frame mote.StackFrame with its values
---@param inner function
---@param share fun(closure: function) is given the closure over its captured registers
---@return function
function stacks.caller(f, resumption, frame, inner, share)
  local given, varargs = frame.registers, frame.varargs
  ---@cast given table
  ---@cast varargs table
  for index, register in ipairs(resumption.callees) do
    given[register] = index == 1 and inner or nothing
  end
  given[resumption.registers + 1] = share
  for index = 1, varargs.n do
    given[resumption.registers + 1 + index] = varargs[index]
  end
  return function()
    return f(unpack(given, 1, resumption.registers + 1 + varargs.n))
  end
end

return stacks
