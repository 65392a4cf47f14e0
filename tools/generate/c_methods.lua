--- Returns the C for each function of mote.h that only passes its arguments to a method. runtime/api names the
--- function, and its declaration in mote.h says how each argument is passed.
local text = require("tools.generate.text")

local add, finish = text.lines()

local HEADER = text.read("bindings/c/mote.h")

--- The macros of bindings/c/marshal/call.h, by C type.
local ARGUMENTS = {
  ["bool "] = "BOOLEAN",
  ["double "] = "NUMBER",
  ["const char *"] = "STRING",
  ["MoteVector "] = "LIST",
  ["MoteQuaternion "] = "LIST",
  ["MoteColor "] = "LIST",
  ["MoteNodeId "] = "NODE",
  ["MoteValues "] = "VALUES",
}
local RESULTS = { ["size_t *"] = "take_size", ["MoteVector *"] = "take_vector", ["MoteEmitterId *"] = "take_id" }

---@param name string
---@param method mote.api.Method
local function add_function(name, method)
  local parameters = HEADER:match("\nMoteResult " .. name .. "%((.-)%);")
    or error("mote.h does not declare " .. name, 0)
  local kind, id, rest = parameters:match("^Mote(%a+)Id (%l+)(.*)$")
  local parts, passed = { kind:lower(), id, ("%q"):format(method.name) }, 0
  for type, parameter in rest:gmatch(",%s*([^,]-[ *])([%l_]+)%f[,\0]") do
    if RESULTS[type] then
      parts[#parts + 1] = ("TO(%s, %s)"):format(RESULTS[type], parameter)
    else
      local macro = ARGUMENTS[type] or error(("%s takes a %s, so write it by hand"):format(name, type), 0)
      parts[#parts + 1], passed = ("%s(%s)"):format(macro, parameter), passed + 1
    end
  end
  if passed ~= #(method.arguments or {}) then
    error(("%s does not take the arguments of %s"):format(name, method.name), 0)
  end
  add(("\nMoteResult %s(%s) {"):format(name, parameters))
  add(("    return %s(%s);\n}"):format(parts[4] and "CALL" or "CALL0", table.concat(parts, ", ")))
end

add("/* Made by `./dev generate`, from runtime/api/ and mote.h. */")
add('/* clang-format off */\n#include "bindings/c/marshal/call.h"')
for _, class in ipairs(require("runtime.api.classes")) do
  for _, method in ipairs(class.methods or {}) do
    for _, name in ipairs(method.c or {}) do
      add_function(name, method)
    end
  end
end

return finish()
