--- Returns the language server's definitions of the API's objects, which it makes from runtime/api.
local text = require("tools.generate.text")

local add, finish = text.lines()

---@param declaration string
---@param help? string
local function add_field(declaration, help)
  add("---@field " .. declaration .. (help and " # " .. text.unlinked(help) or ""))
end

---@param type string
---@param method mote.api.Method
local function add_method(type, method)
  local arguments = table.concat({ "self: " .. type, table.unpack(method.arguments or {}) }, ", ")
  add_field(
    ("%s fun(%s)%s"):format(method.name, arguments, method.returns and ": " .. method.returns or ""),
    method.help
  )
end

---@param class mote.api.Class
local function add_mod_type(class)
  add(("\n--- As much of a `%s` as a mod may use.\n---@class %s"):format(class.name, class.mod_type))
  for _, method in ipairs(class.methods) do
    if method.mods then add_method(class.mod_type, method) end
  end
end

add("---@meta _\n--- Made by `./dev generate`, from runtime/api/.")
for _, class in ipairs(require("runtime.api.classes")) do
  if class.mod_type then add_mod_type(class) end
  local parent = class.extends or class.mod_type
  add(("\n--- %s\n---@class %s%s"):format(class.help, class.type, parent and ": " .. parent or ""))
  for _, property in ipairs(class.properties or {}) do
    add_field(property.name .. " " .. property.type, property.help)
  end
  for _, method in ipairs(class.methods or {}) do
    if not (method.inherited or class.mod_type and method.mods) then add_method(class.type, method) end
  end
end

return finish()
