--- Prints the package's TypeScript types: bindings/web/module/types.d.ts, and then the classes of runtime/api with every
--- type of bindings/luals that they lead to.
local exposed = require("bindings.web.lua.exposed")
local text = require("tools.generate.text")

local BY_HAND = text.read("bindings/web/module/types.d.ts")

local RENAMED = {
  integer = "number",
  table = "Record<string, unknown>",
  any = "unknown",
  ["nil"] = "undefined",
  ["mote.Effect"] = "URL",
  ["mote.SceneDefinition"] = "URL",
  ["mote.Event"] = "ParticleEvent",
  ["mote.Field"] = "never",
  ["mote.Param"] = "never",
}

--- The fields of each class that bindings/luals declares.
local declared = {}
for name in ("classes meshes mods objects pictures profile world"):gmatch("%S+") do
  local class
  for line in io.lines(("bindings/luals/%s.lua"):format(name)) do
    local type_name, parent = line:match("^%-%-%-@class (%S-):? (%S+)$")
    type_name = type_name or line:match("^%-%-%-@class (%S+)$")
    if type_name then
      class = { parent = parent }
      declared[type_name] = class
    elseif line:find("^%-%-%-@field ") then
      class[#class + 1] = line:sub(#"---@field " + 1)
    end
  end
end

local function camel_case(name)
  return (name:gsub("_(%l)", string.upper))
end

local wanted, is_listed = {}, {}
for _, class in ipairs(exposed) do
  is_listed[class.source.type] = true
end

local function name_of(word)
  local name = RENAMED[word] or word:match("^mote%.(.+)") or word
  local is_by_hand = BY_HAND:find("export %a+ " .. name .. "%f[%W]")
  if word:find("^mote%.") and name ~= "URL" and name ~= "never" and not is_by_hand and not is_listed[word] then
    wanted[#wanted + 1], is_listed[word] = word, true
  end
  return name
end

local function convert(lua_type)
  lua_type = lua_type:gsub("|%b()", ""):gsub("table<", "Record<"):gsub("%?$", "|nil"):gsub("^fun(%b())$", "%1 => void")
  return (
    lua_type
      :gsub('"?[%a][%w_.]*["?:]?', function(word)
        return word:find('["?:]$') and word or name_of(word)
      end)
      :gsub("|", " | ")
  )
end

--- A type ends at the first space outside its brackets.
local function split_type(rest)
  local masked = rest
    :gsub("%b<>", function(part)
      return ("x"):rep(#part)
    end)
    :gsub("%b()", function(part)
      return ("x"):rep(#part)
    end)
  local length = #masked:match("^%S+")
  return rest:sub(1, length), (rest:sub(length + 2):gsub("^# ", ""))
end

local add, finish = text.lines()

local function add_help(help, indent)
  if not help or help == "" then return end
  help = text.unlinked(help):gsub("`([%l_]+)`", function(name)
    return "`" .. camel_case(name) .. "`"
  end)
  add(("%s/** %s */"):format(indent, (help:gsub("%f[%a]nil%f[%A]", "undefined"):gsub("%f[%a]Nil%f[%A]", "Undefined"))))
end

local function add_class(class)
  local by_hand = BY_HAND:match("\nexport interface " .. class.name .. " (%b{})") or ""
  add_help(class.source.help, "")
  add(("export interface %s {"):format(class.name))
  for _, property in ipairs(class.properties) do
    add(("  readonly %s: %s;"):format(camel_case(property.name), convert(property.type)))
  end
  for _, method in ipairs(class.methods) do
    if not by_hand:find("\n  " .. camel_case(method.name) .. "[(<]") then
      local arguments = {}
      for index, argument in ipairs(method.arguments or {}) do
        local name, lua_type = argument:match("^(%S+): (.+)$")
        arguments[index] = ("%s: %s"):format(camel_case(name), convert(lua_type))
      end
      add_help(method.help, "  ")
      add(
        ("  %s(%s): %s;"):format(
          camel_case(method.name),
          table.concat(arguments, ", "),
          convert(method.returns or "void")
        )
      )
    end
  end
  add("}\n")
end

local function add_record(word)
  local class = assert(declared[word], word .. " has no TypeScript type")
  add(("export interface %s%s {"):format(name_of(word), class.parent and " extends " .. name_of(class.parent) or ""))
  for _, field in ipairs(class) do
    local name, rest = field:match("^(%S+) (.+)$")
    local lua_type, help = split_type(rest)
    add_help(help, "  ")
    add(("  %s: %s;"):format(name == "[string]" and "[name: string]" or camel_case(name), convert(lua_type)))
  end
  add("}\n")
end

add(BY_HAND)
for _, class in ipairs(exposed) do
  add_class(class)
end
for word in BY_HAND:match("// From bindings/luals: ([^\n]+)"):gmatch("%w+") do
  name_of("mote." .. word)
end
for _, word in ipairs(wanted) do
  add_record(word)
end
io.write(finish())
