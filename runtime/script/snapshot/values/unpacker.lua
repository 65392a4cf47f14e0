--- Makes values from what packer.lua wrote. It finds or makes every thing first, which changes nothing that is in use,
--- and only `fill` writes to the scripts' own tables and variables.
local errors = require("runtime.base.errors")
local origins = require("runtime.script.snapshot.values.origins")
local stacks = require("runtime.script.snapshot.values.stacks")

---@class mote.LuaState
---@field load fun(dump: string): function
---@field set_metatable fun(value: table, metatable: table?)

---@class mote.Unpacker
---@field made table<integer, any> by the numbers of things. Whoever made this adds those of mote's own objects
---@field found table<integer, mote.Found> the same, for those that have an origin
---@field private things table[]
---@field private codes table[] each with a `dump`, if its script still has it
---@field private paths mote.Path[]
---@field private state mote.LuaState
---@field private reused table<integer, "whole"|"handles"|"blanks"> of a script's own, and how much of it is restored
---@field private has_losses? boolean
---@field private starts table<integer, function> what each coroutine runs
local Unpacker = {}
Unpacker.__index = Unpacker

--- The kinds of thing that a script cannot do without. A handle may be missing, since its mod may be off.
local NEEDS_MAKING = { ["function"] = true, thread = true, named = true, lost = true, numbers = true, vectors = true }

local NONE = {}

local create, resume, yield = coroutine.create, coroutine.resume, coroutine.yield

--- A script that has changed keeps its new values. One that restores keeps what it has learnt since. Both still
--- need the handles, since the old ones are dead.
---@param owner mote.Root
local function extent_for(owner)
  return owner.is_caller and "handles" or owner.is_same and "whole" or "blanks"
end

local function holder_of(value)
  return function()
    return value
  end
end

--- The script's own table, upvalue or function, if that can stand for a thing.
---@private
---@param found mote.Found
function Unpacker:reusable(thing, found, taken)
  local value, is_whole, classes = found.value, extent_for(found.owner) == "whole", self.state.classes
  if thing.kind == "named" then return value end
  if thing.kind == "function" then return not is_whole and type(value) == "function" and value or nil end
  local id = thing.kind == "upvalue" and found.holder and debug.upvalueid(found.holder, found.index)
  local class = origins.is_plain(value, classes) and (classes[errors.class_of(value) or false] or "table")
  local fits = class == (classes[thing.kind] or thing.kind) and (is_whole or not thing.is_state)
  local key = id or fits and value
  if not key or taken[key] then return nil end
  taken[key] = true
  return id and found or value
end

---@private
function Unpacker:new_thread(number, frames)
  for _, frame in ipairs(frames) do
    if frame.code and not frame.resumption then return nil end
  end
  return create(function()
    return self.starts[number]()
  end)
end

---@private
function Unpacker:new_value(number, thing)
  local class, code = self.state.classes[thing.kind], self.codes[thing.code or false]
  if thing.kind == "table" or class then return setmetatable({}, class) end
  if thing.kind == "upvalue" then return { holder = holder_of(nil), index = 1 } end
  if thing.kind == "function" then return code and code.dump and self.state.load(code.dump) end
  if thing.kind == "thread" then return self:new_thread(number, thing.frames) end
end

---@param state mote.LuaState
---@param graph mote.Graph as codes.lua has prepared it
---@param roots table<integer, mote.Root>
---@return mote.Unpacker
function Unpacker.new(state, graph, roots)
  local self = {
    state = state,
    things = graph.things,
    codes = graph.codes,
    paths = graph.paths,
    made = {},
    found = {},
    reused = {},
  }
  local by_path, taken = origins.find(graph.paths, roots, state.classes), {}
  setmetatable(self, Unpacker).starts = {}
  for number, thing in ipairs(graph.things) do
    local found = by_path[thing.origin or false]
    local own = found and self:reusable(thing, found, taken)
    self.found[number], self.reused[number] = found, own and extent_for(found.owner) or nil
    self.made[number] = own or self:new_value(number, thing)
  end
  return self
end

---@param packed any
---@return any
function Unpacker:value(packed)
  if type(packed) ~= "table" then return packed end
  local number = packed[1] or false
  return self.things[number] and self.things[number].kind ~= "upvalue" and self.made[number] or nil
end

--- Whether nothing is missing from these values, or from what they refer to.
---@param packed any[]
---@return boolean
function Unpacker:is_whole(packed)
  local waiting, seen = {}, {}
  local function follow(list, are_numbers)
    for _, each in ipairs(list or NONE) do
      local number = are_numbers and each or type(each) == "table" and each[1]
      if number and self.things[number] and not (seen[number] or self.reused[number]) then
        seen[number], waiting[#waiting + 1] = true, number
      end
    end
  end
  if self.has_losses == nil then
    self.has_losses = false
    for number, thing in ipairs(self.things) do
      self.has_losses = self.has_losses or NEEDS_MAKING[thing.kind] and not self.made[number] or false
    end
  end
  follow(self.has_losses and packed)
  for _, number in ipairs(waiting) do
    local thing = self.things[number]
    if NEEDS_MAKING[thing.kind] and not self.made[number] then return false end
    follow(thing.entries)
    follow { thing.metatable or thing.value }
    follow(thing.upvalues, true)
    for _, frame in ipairs(thing.frames or NONE) do
      follow(frame.registers)
      follow(frame.varargs)
      follow(frame.upvalues, true)
    end
  end
  return true
end

--- The scripts whose own variables had something that is missing now.
---@return table<integer, true> by their numbers
function Unpacker:incomplete_scripts()
  local scripts, incomplete = {}, {}
  for number, path in ipairs(self.paths) do
    scripts[number] = path.script or scripts[path.parent or false]
  end
  for number, thing in ipairs(self.things) do
    local script = NEEDS_MAKING[thing.kind] and not self.made[number] and scripts[thing.origin or false]
    if script then incomplete[script] = true end
  end
  return incomplete
end

--- A script's saved games are in no snapshot, and outlast a restore.
---@private
function Unpacker:is_kept(value)
  return type(value) == "string" and self.state.is_left_out ~= nil and self.state.is_left_out(value)
end

--- Whether a slot of a script's own takes its saved value.
---@private
function Unpacker:takes(extent, present, saved)
  if self:is_kept(present) then return false end
  if extent == "whole" then return true end
  local is_handle = type(saved) == "table" and not origins.is_plain(saved, self.state.classes)
  return is_handle or present == nil and (extent == "blanks" or type(saved) == "table")
end

---@private
---@param extent? string
function Unpacker:fill_table(target, entries, extent)
  for key, present in next, extent == "whole" and target or NONE do
    if not self:is_kept(present) then rawset(target, key, nil) end
  end
  for index = 2, #entries, 2 do
    local key, value = self:value(entries[index - 1]), self:value(entries[index])
    local is_key = key ~= nil and key == key
    if is_key and (not extent or self:takes(extent, rawget(target, key), value)) then rawset(target, key, value) end
  end
  return target
end

---@private
---@param f function
---@param numbers integer[] of its upvalues
function Unpacker:join(f, numbers)
  for index = 1, debug.getinfo(f, "u").nups do
    local number = numbers[index] or false
    local upvalue = self.things[number] and self.things[number].kind == "upvalue" and self.made[number]
    if upvalue then debug.upvaluejoin(f, index, upvalue.holder, upvalue.index) end
  end
end

--- Runs a coroutine up to the yield that it slept in. None of the script's instructions run but its calls.
---@private
---@param resumed table<function, integer[]> is given the functions on its stack, with their upvalues
function Unpacker:fill_thread(number, frames, resumed)
  local inner = function()
    if not self.things[number].is_dead then return yield() end
  end
  for _, frame in ipairs(frames) do
    if not frame.code then
      inner = stacks.protected(inner)
    else
      local f = self.state.load(frame.resumption.dump)
      resumed[f], stacks.resumed[f] = frame.upvalues, self.codes[frame.code].dump
      local values = { registers = self:fill_table({}, frame.registers), varargs = self:fill_table({}, frame.varargs) }
      inner = stacks.caller(f, frame.resumption, values, inner, function(closure)
        for index, each in ipairs(frame.shared) do
          local is_upvalue = self.things[each.upvalue] and self.things[each.upvalue].kind == "upvalue"
          if is_upvalue then self.made[each.upvalue] = { holder = closure, index = index, is_local = true } end
        end
      end)
    end
  end
  self.starts[number] = inner
  resume(self.made[number])
  self.starts[number] = nil
end

--- Gives the things their contents, with whatever `made` holds by now.
---@param only_new? boolean it leaves the scripts' own values, and the coroutines, for a later call
function Unpacker:fill(only_new)
  local resumed = {}
  for number, thing in ipairs(not only_new and self.things or NONE) do
    if thing.kind == "thread" and self.made[number] then self:fill_thread(number, thing.frames, resumed) end
  end
  for f, upvalues in next, resumed do
    self:join(f, upvalues)
  end
  for number, thing in ipairs(self.things) do
    local made, extent = self.made[number], self.reused[number]
    if made and not (extent and only_new) then
      if thing.kind == "table" or self.state.classes[thing.kind] then self:fill_table(made, thing.entries, extent) end
      if thing.kind == "function" and not extent then self:join(made, thing.upvalues) end
      local value = self:value(thing.value)
      if thing.kind == "upvalue" and not made.is_local and self:takes(extent or "whole", made.value, value) then
        debug.setupvalue(made.holder, made.index, value)
      end
    end
  end
  for number, thing in ipairs(self.things) do
    local extent, metatable = self.reused[number], self:value(thing.metatable)
    if thing.kind == "table" and (not extent or extent == "whole" and not only_new) then
      self.state.set_metatable(self.made[number], type(metatable) == "table" and metatable or nil)
    end
  end
end

return Unpacker
