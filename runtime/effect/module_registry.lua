--- A set of small modules of one sort, such as the shapes or the forces, and the constructors that users call.
local Reader = require("runtime.effect.schema.table_cursor")
local field = require("runtime.effect.schema.types")
local problem = require("runtime.base.errors")

--- In its GLSL, `$name` stands for a field's value.
---@class mote.Member
---@field name string
---@field help string
---@field fields [string, mote.Field][]
---@field glsl string
---@field glsl_xy? string for a 2D emitter, where that differs
---@field libraries? string[] the files of shaders/library that its GLSL needs
---@field anchor? string the field that says where a force or a collider sits
---@field varies? boolean whether a force depends on where a particle is, and so has no closed form
---@field faces? string GLSL for how many surfaces a collider has, if not one
---@field reads_depth? boolean
---@field bare? string a field that may be written with no name, as in `gravity { 0, -9.8, 0 }`
---@field verify? fun(fields: table): string? what is wrong with its fields taken together
---@field record? mote.Record

---@class mote.Family
---@field members table<string, mote.Member>
---@field order mote.Member[]
---@field constructors table<string, function>
---@field field fun(description: table): mote.Field

--- Moves what was written with no name into the member's bare field.
local function name_bare(member, written)
  if type(written) == "table" and not getmetatable(written) and written.x == nil then
    if not member.bare or written[1] == nil then return written end
    local named, bare = {}, {}
    for key, value in pairs(written) do
      (type(key) == "string" and named or bare)[key] = value
    end
    local is_whole = #bare == 1 and (type(bare[1]) == "table" or member.record.fields[member.bare].size == 1)
    named[member.bare] = is_whole and bare[1] or bare
    return named
  end
  if written == nil then return {} end
  return member.bare and { [member.bare] = written } or written
end

local function check(member, written, reader)
  local fields = member.record:check(written, reader)
  local wrong = member.verify and member.verify(fields)
  if wrong then reader:fail("%s", wrong) end
  return { kind = member.name, fields = fields }
end

---@param name string as in `mote.shape`
---@param members mote.Member[]
---@return mote.Family
return function(name, members)
  local class = { __name = "mote." .. name }
  local family = { members = {}, order = members, constructors = {} }
  local constructed_by = {}

  for _, member in ipairs(members) do
    member.record = field.record(member.fields)
    family.members[member.name] = member
    family.constructors[member.name] = function(written)
      written = name_bare(member, written)
      check(member, written, Reader.new(class.__name .. "." .. member.name))
      return setmetatable({ kind = member.name, written = written }, class)
    end
    constructed_by[family.constructors[member.name]] = member
  end

  setmetatable(family.constructors, {
    __index = function(_, key)
      problem.raise("there is no %s.%s%s", class.__name, key, problem.suggest(key, family.members))
    end,
  })

  --- A constructor that is named and not called, as in `shape = mote.shape.point`, takes its defaults.
  family.field = field.type(name, function(_, value, reader)
    if constructed_by[value] then return check(constructed_by[value], {}, reader) end
    if getmetatable(value) ~= class then
      reader:refuse(("a %s, such as %s.%s { ... }"):format(name, class.__name, members[1].name), value)
    end
    return check(family.members[value.kind], value.written, reader)
  end)
  return family
end
