--- A set of small modules of one sort, such as the shapes or the forces, and the constructors that users call.
local TableCursor = require("runtime.effect.schema.table_cursor")
local errors = require("runtime.base.errors")
local types = require("runtime.effect.schema.types")

--- In its GLSL, `$name` stands for a field's value.
---@class mote.Module
---@field name string
---@field help string
---@field fields [string, mote.Type][]
---@field glsl string
---@field glsl_xy? string for a 2D emitter, where that differs
---@field libraries? string[] the files of shaders/library that its GLSL needs
---@field anchor? string the field that says where a force or a collider sits
---@field varies? boolean whether a force depends on where a particle is, and so has no closed form
---@field faces? string GLSL for how many surfaces a collider has, if not one
---@field reads_depth? boolean
---@field bare? string a field that may be written with no name, as in `gravity { 0, -9.8, 0 }`
---@field settle? fun(fields: table): string? rewrites checked fields, which may be only some, or says what is wrong
---@field verify? fun(fields: table): string? what is wrong with its fields taken together
---@field record? mote.Record

---@class mote.Registry
---@field modules table<string, mote.Module>
---@field order mote.Module[]
---@field constructors table<string, function>
---@field field fun(description: table): mote.Type

--- Moves what was written with no name into the module's bare field.
local function name_bare(module, written)
  if type(written) == "table" and not getmetatable(written) and written.x == nil then
    if not module.bare or written[1] == nil then return written end
    local named, bare = {}, {}
    for key, value in pairs(written) do
      (type(key) == "string" and named or bare)[key] = value
    end
    local is_whole = #bare == 1
      and (type(bare[1]) == "table" or type(bare[1]) == "function" or module.record.fields[module.bare].size == 1)
    named[module.bare] = is_whole and bare[1] or bare
    return named
  end
  if written == nil then return {} end
  return module.bare and { [module.bare] = written } or written
end

local function check(module, written, reader)
  local fields = module.record:check(written, reader)
  local wrong = module.settle and module.settle(fields) or module.verify and module.verify(fields)
  if wrong then reader:fail("%s", wrong) end
  return { kind = module.name, fields = fields }
end

---@param name string as in `mote.shape`
---@param modules mote.Module[]
---@return mote.Registry
return function(name, modules)
  local class = { __name = "mote." .. name }
  local registry = { modules = {}, order = modules, constructors = {} }
  local constructed_by = {}

  for _, module in ipairs(modules) do
    module.record = types.record(module.fields)
    registry.modules[module.name] = module
    registry.constructors[module.name] = function(written)
      written = name_bare(module, written)
      check(module, written, TableCursor.new(class.__name .. "." .. module.name))
      return setmetatable({ kind = module.name, written = written }, class)
    end
    constructed_by[registry.constructors[module.name]] = module
  end

  setmetatable(registry.constructors, {
    __index = function(_, key)
      errors.raise("there is no %s.%s%s", class.__name, key, errors.suggest(key, registry.modules))
    end,
  })

  --- A constructor that is named and not called, as in `shape = mote.shape.point`, takes its defaults.
  registry.field = types.type(name, function(_, value, reader)
    if constructed_by[value] then return check(constructed_by[value], {}, reader) end
    if getmetatable(value) ~= class then
      reader:refuse(("a %s, such as %s.%s { ... }"):format(name, class.__name, modules[1].name), value)
    end
    return check(registry.modules[value.kind], value.written, reader)
  end)
  return registry
end
