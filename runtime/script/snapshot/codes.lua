--- A snapshot names each function by its script and a hash of its code. This finds that code in the scripts again.
local bytecode = require("runtime.script.snapshot.bytecode")
local prototypes = require("runtime.syntax.source.prototypes")

local codes = {}

--- Of one call on a task's stack.
local MOST_VARARGS = 100000

---@param prototype mote.Prototype
---@return integer
local function first_line(prototype)
  return (prototypes.size_at(prototype.lines, 1))
end

---@param script mote.Script
local function chunk_name(script)
  return "@" .. script.file.path
end

---@type table<function, integer>
local hashes = setmetatable({}, { __mode = "k" })

--- It is 0 for none, and for one that is not written in Lua.
---@param f? function
---@return integer
function codes.hash(f)
  if not f or debug.getinfo(f, "S").what == "C" then return 0 end
  hashes[f] = hashes[f] or bytecode.hash(prototypes.of(f)[1])
  return hashes[f]
end

--- The numbers of scripts, by the chunk name that their functions have.
---@param scripts (mote.Script|false)[]
---@return table<string, integer>
function codes.numbers(scripts)
  local numbers = {}
  for number, script in ipairs(scripts) do
    if script then numbers[chunk_name(script)] = number end
  end
  return numbers
end

--- Replaces the dumps in what a packer has given.
---@param graph mote.Graph
---@param numbers table<string, integer> of the scripts
function codes.name(graph, numbers)
  for index, code in ipairs(graph.codes) do
    local prototype = prototypes.of(code.dump)[1]
    graph.codes[index] =
      { script = numbers[code.chunk_name], hash = bytecode.hash(prototype), line = first_line(prototype) }
  end
end

--- A script's prototypes, by their hashes.
---@param script mote.Script
---@return table<integer, mote.Prototype[]>
local function index_of(script)
  local by_hash = {}
  for _, prototype in ipairs(prototypes.of(assert(load(script.source, chunk_name(script), "t")))) do
    local hash = bytecode.hash(prototype)
    by_hash[hash] = by_hash[hash] or {}
    table.insert(by_hash[hash], prototype)
  end
  return by_hash
end

---@param frame table as contents.lua has it
---@param prototype mote.Prototype
local function resumption_of(frame, prototype, name)
  local registers, captured, varargs = {}, {}, nil
  for index = 2, #frame.varargs, 2 do
    if frame.varargs[index - 1] == "n" then varargs = frame.varargs[index] end
  end
  if math.type(varargs) ~= "integer" or varargs < 0 or varargs > MOST_VARARGS then return nil end
  for index = 2, #frame.registers, 2 do
    local register = frame.registers[index - 1]
    if math.type(register) == "integer" then registers[register] = frame.registers[index] end
  end
  for index, each in ipairs(frame.shared) do
    captured[index] = each.register
  end
  return bytecode.resume(prototype, name, frame.pc, registers, captured)
end

--- Gives a `dump` to each code that its script still has, and a `resumption` to each frame of such a code.
---@param graph mote.Graph
---@param scripts (mote.Script|false)[]
function codes.find(graph, scripts)
  local indexes, found = {}, {}
  for number, code in ipairs(graph.codes) do
    local script = scripts[code.script]
    if script then
      indexes[script] = indexes[script] or index_of(script)
      for _, prototype in ipairs(indexes[script][code.hash] or {}) do
        found[number] = (not found[number] or first_line(prototype) == code.line) and prototype or found[number]
      end
      code.dump = found[number] and bytecode.dump(found[number], chunk_name(script))
    end
  end
  for _, thing in ipairs(graph.things) do
    for _, frame in ipairs(thing.frames) do
      local prototype = found[frame.code or false]
      local script = prototype and scripts[graph.codes[frame.code].script]
      frame.resumption = script and resumption_of(frame, prototype, chunk_name(script)) or nil
    end
  end
end

return codes
