--- The functions of the VM that the compiler knows by their identity, whatever name they are called by.
local constructors = require("runtime.compiler.builtins.constructors")
local curves = require("runtime.compiler.builtins.curves")
local fields = require("runtime.compiler.builtins.fields")
local mote_math = require("runtime.compiler.builtins.mote_math")
local rotation = require("runtime.math.rotation")
local rotations = require("runtime.compiler.types.rotations")
local standard_math = require("runtime.compiler.builtins.standard_math")

local builtins = {}

--- Gives the results of a call. `name` is the function's own, for refusals.
---@alias mote.code.Builtin fun(unit: mote.code.Unit, arguments: mote.code.Value[], name: string): any, any

--- For functions that people reach for, better advice than that they are written in C.
local ADVICE = {
  [print] = { "print", "store the value in an attribute, and read it with emitter:particles()" },
  [error] = { "error", "call p:kill(), or test the function in the Lua VM with mote.particle" },
  [assert] = { "assert", "use `if`, or test the function in the Lua VM with mote.particle" },
  [require] = { "require", "require the module at the top of the file" },
  [table.unpack] = { "table.unpack", "read each entry by its index" },
  [math.type] = { "math.type", "test for a whole number with `x % 1 == 0`" },
  [math.randomseed] = { "math.randomseed", "each particle has its own seed, which comes from the instance's `seed`" },
}

---@param library table see mote.CodeContext
---@return table<function, mote.code.Value>
function builtins.of(library)
  local known = {}
  local function add(prefix, holder, definitions)
    for name, call in pairs(definitions) do
      known[holder[name]] = { kind = "function", name = prefix .. name, call = call }
    end
  end
  add("math.", math, standard_math)
  add("mote.", library, constructors)
  add("mote.math.", library.math, mote_math)
  add("mote.", { rotation = rotation }, { rotation = rotations.new })
  add("curve:", library.fixed_curves.methods, curves)
  -- runtime/script adds the methods of a `mote.field`. Without that layer, their class is empty.
  if next(library.resources.Grid) then add("field:", library.resources.Grid, fields) end

  for raw, advice in pairs(ADVICE) do
    local function call(unit)
      unit:refuse("%s cannot run on the GPU: %s", advice[1], advice[2])
    end
    known[raw] = { kind = "function", name = advice[1], call = call }
  end
  return known
end

return builtins
