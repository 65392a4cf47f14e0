--- Turns scripts' values into a flat list of things, so that cycles and any depth of nesting are saved. Tables,
--- closures, their upvalues and sleeping coroutines are all things. A packed value is a boolean, a number or a string,
--- or else a list of the number of one thing.
local errors = require("runtime.base.errors")
local origins = require("runtime.script.snapshot.values.origins")
local stacks = require("runtime.script.snapshot.values.stacks")

--- What differs between the game's Lua state and a mod's.
---@class mote.LuaState
---@field classes table<string, table> the metatables of mote's that make nothing more of a table than its fields
---@field environment_of fun(chunk_name: string): table? the globals of a script that is saved
---@field describe fun(value: any, packer: mote.Packer, is_state: boolean?): table|false|nil the thing for one of mote's objects, or false to leave it out
---@field is_left_out? fun(text: string): boolean of a string that is in no `state`
---@field dump fun(f: function): string
---@field call_site fun(thread: thread, level: integer): integer, integer

---@class mote.Graph
---@field things table[] contents.lua has their fields
---@field paths mote.Path[]
---@field codes table[] of functions

---@class mote.Packer
---@field graph mote.Graph each code has a `chunk_name` and a `dump`
---@field private state mote.LuaState
---@field private steps table<any, mote.Step>
---@field private known table<any, integer[]>
---@field private originals any[] by the numbers of their things
---@field private code_numbers table<string, integer> by dump
---@field private upvalues { holder: function, index: integer, number: integer }[]
---@field private frames table<mote.StackFrame, thread>
local Packer = {}
Packer.__index = Packer

local SCALARS = { boolean = true, number = true, string = true }

local status = coroutine.status

local WAITS = { [coroutine.yield] = true }

--- What belongs to no script comes first, since a script may refer to it without owning it.
---@param state mote.LuaState
---@param roots table<integer, mote.Root> by script, and at 0 for what belongs to none
---@return mote.Packer
function Packer.new(state, roots)
  local self = { state = state, steps = {}, known = {}, originals = {}, code_numbers = {}, upvalues = {}, frames = {} }
  self.graph = { things = {}, paths = {}, codes = {} }
  for script = 0, #roots do
    origins.add_root(self.steps, roots[script].root, script > 0 and script or nil, state.classes)
  end
  return setmetatable(self, Packer)
end

---@private
function Packer:enter(key, thing, original)
  local things, step = self.graph.things, self.steps[key]
  thing.origin = step and (step.script or thing.kind == "named") and origins.number(step, self.graph.paths) or nil
  things[#things + 1], self.originals[#things + 1], self.known[key] = thing, original, { #things + 1 }
  return self.known[key]
end

--- A function of the game's own is left out. Anything else that cannot be saved is noted as lost.
---@private
function Packer:thing_for(value, is_state)
  local state, step, kind = self.state, self.steps[value], type(value)
  local described = state.describe(value, self, is_state)
  if described ~= nil then return described end
  if origins.is_plain(value, state.classes) and (is_state or not step or step.script) then
    local class = errors.class_of(value)
    return { kind = state.classes[class or false] and class or "table", is_state = is_state }
  end
  if kind == "function" and state.environment_of(debug.getinfo(value, "S").source) then return { kind = kind } end
  if kind == "thread" and not step then return { kind = kind } end
  if step then return { kind = "named" } end
  return not origins.is_users(value) and { kind = "lost" }
end

---@param value any
---@param is_state? boolean it is in a `state`, so a table is saved whole even if a script or the game has it too
---@return any packed nil if it is left out
function Packer:add(value, is_state)
  local is_left_out = type(value) == "string" and not is_state and self.state.is_left_out
  if value == nil or is_left_out and is_left_out(value) then return nil end
  if SCALARS[type(value)] then return value end
  if self.known[value] then return self.known[value] end
  local thing = self:thing_for(value, is_state)
  return thing and self:enter(value, thing, value) or nil
end

--- The same for a local or an upvalue, without which its function cannot go on.
---@private
function Packer:add_needed(value)
  local packed = self:add(value)
  if packed ~= nil or type(value) ~= "function" then return packed end
  return self:enter({}, { kind = "lost" })
end

--- Whether a script's own variables lead to it.
---@param value any
---@return boolean
function Packer:has_origin(value)
  return self.steps[value] ~= nil and self.steps[value].script ~= nil
end

--- The same as `add`, for a coroutine that may be waiting in other calls than a yield.
---@param thread thread
---@param waits table<function, true>
---@return integer[] packed
function Packer:add_thread(thread, waits)
  return self.known[thread] or self:enter(thread, { kind = "thread", waits = waits }, thread)
end

--- Keys and values take turns.
---@private
function Packer:entries_of(original, is_state)
  local entries = {}
  for key, value in next, original do
    local packed_key, packed_value = self:add(key, is_state), self:add(value, is_state)
    if packed_key ~= nil and packed_value ~= nil then
      entries[#entries + 1], entries[#entries + 2] = packed_key, packed_value
    end
  end
  return entries
end

--- A closure from an earlier version of its script gets the globals of the present one.
---@private
---@param f function
---@param into table is given its `code` and `upvalues`
function Packer:pack_closure(f, into)
  local written, codes = debug.getinfo(f, "Su"), self.graph.codes
  local dump = stacks.resumed[f] or self.state.dump(f)
  if not self.code_numbers[dump] then
    codes[#codes + 1], self.code_numbers[dump] = { chunk_name = written.source, dump = dump }, #codes + 1
  end
  into.code, into.upvalues = self.code_numbers[dump], {}
  for index = 1, written.nups do
    local id, name, value = debug.upvalueid(f, index), debug.getupvalue(f, index)
    if not self.known[id] then
      value = name == "_ENV" and not self.steps[value] and self.state.environment_of(written.source) or value
      local number = self:enter(id, { kind = "upvalue" }, value)[1]
      self.upvalues[#self.upvalues + 1] = { holder = f, index = index, number = number }
    end
    into.upvalues[index] = self.known[id][1]
  end
  return into
end

---@private
function Packer:pack_thread(thread, thing)
  thing.is_dead = status(thread) == "dead" or nil
  local frames = thing.is_dead and {} or stacks.read(thread, self.state, thing.waits or WAITS)
  thing.kind, thing.waits, thing.frames = frames and "thread" or "lost", nil, frames and {}
  for index, frame in ipairs(frames or {}) do
    thing.frames[index] = {}
    if frame.f then
      local packed = self:pack_closure(frame.f, thing.frames[index])
      packed.pc, packed.registers, packed.shared = frame.pc, {}, {}
      for register, value in next, frame.registers do
        local count, each = #packed.registers, self:add_needed(value)
        if each ~= nil then
          packed.registers[count + 1], packed.registers[count + 2] = register, each
        end
      end
      packed.varargs, self.frames[frame], self.known[frame] = self:entries_of(frame.varargs), thread, packed.shared
    end
  end
end

---@private
function Packer:pack(thing, original)
  local is_table = thing.kind == "table" or self.state.classes[thing.kind]
  if is_table and not thing.entries then thing.entries = self:entries_of(original) end
  if thing.kind == "table" then thing.metatable = self:add(debug.getmetatable(original)) end
  if thing.kind == "upvalue" then thing.value = self:add_needed(original) end
  if thing.kind == "function" then self:pack_closure(original, thing) end
  if thing.kind == "thread" then self:pack_thread(original, thing) end
end

--- Follows all that has been added, and then the scripts' own variables. It runs as a coroutine, so that the stack of
--- whatever called `save` holds still.
---@param roots table<integer, mote.Root>
---@return mote.Graph
function Packer:finish(roots)
  local things = self.graph.things
  for number, thing in ipairs(things) do
    if thing.is_state then thing.entries = self:entries_of(self.originals[number], true) end
  end
  for _, each in ipairs(roots) do
    for name, part in next, each.root do
      for _, value in next, name ~= "effects" and part or {} do
        self:add(value)
      end
    end
  end
  for number, thing in ipairs(things) do
    self:pack(thing, self.originals[number])
  end
  stacks.find_shared(self.frames, self.upvalues, function(frame, register, upvalue)
    local shared = self.known[frame] --[[@as table]]
    shared[#shared + 1] = { register = register, upvalue = upvalue.number }
  end)
  return self.graph
end

return Packer
