--- The part of runtime/api that JavaScript has. The module makes its classes from this, and the build their types.

--- By the name of each Lua class, that of its JavaScript class.
local NAMES = {
  ["mote.world"] = "World",
  ["mote.instance"] = "Instance",
  ["mote.emitter"] = "Emitter",
  ["mote.node"] = "Node",
  ["mote.prop"] = "Prop",
  ["mote.light"] = "Light",
  ["mote.surrounding"] = "Surrounding",
  ["mote.playing_scene"] = "Scene",
  ["mote.listener"] = "Listener",
  ["mote.mesh"] = "Mesh",
}

--- A task is a coroutine of Lua, and a page has its canvas in place of an image. `load` stands for `preload`.
local LEFT_OUT = { task = true, capture = true, preload = true, loading = true, state = true, camera = true }

local function kept(members)
  local list = {}
  for _, member in ipairs(members or {}) do
    if not LEFT_OUT[member.name] then list[#list + 1] = member end
  end
  return list
end

---@class mote.web.Class
---@field name string in JavaScript
---@field source mote.api.Class
---@field methods mote.api.Method[]
---@field properties mote.api.Property[]

---@type mote.web.Class[]
local classes = {}
for _, class in ipairs(require("runtime.api.classes")) do
  if NAMES[class.name] then
    classes[#classes + 1] =
      { name = NAMES[class.name], source = class, methods = kept(class.methods), properties = kept(class.properties) }
  end
end
return classes
