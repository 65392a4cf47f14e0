--- The objects of the Lua API, described once. `./dev generate` makes the type definitions, the manual's tables and the
--- simple functions of mote.h from this, and runtime/script/mods/sandbox/access.lua reads what mods may use.

---@class mote.api.Method
---@field name string
---@field arguments? string[] each as the language server writes it, such as "rate: number"
---@field returns? string
---@field mods? "any"|"own" a mod may call it on any object, or only on one that it may change. By default, it may not
---@field c? string[] functions of mote.h that pass their arguments straight to it, and so are generated
---@field help string plain sentences, whose links are relative to docs/
---@field inherited? boolean from the class that this one extends

---@class mote.api.Property
---@field name string
---@field type string
---@field mods? boolean whether a mod may read it
---@field help? string

---@class mote.api.Class
---@field name string the `__name` of its metatable
---@field type string its name for the language server
---@field extends? string the type that it has more fields from
---@field mod_type? string a type for the part of it that mods may use
---@field help string
---@field properties? mote.api.Property[]
---@field methods? mote.api.Method[]

---@type mote.api.Class[]
local classes = {}
for _, group in ipairs {
  require("runtime.api.world"),
  require("runtime.api.instances"),
  require("runtime.api.world_objects"),
  require("runtime.api.scripting"),
  require("runtime.api.meshes"),
  require("runtime.api.pictures"),
} do
  table.move(group, 1, #group, #classes + 1, classes)
end
return classes
