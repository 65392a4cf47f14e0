--- In Lua, vectors, colours and rotations are references to objects that can change.
---
--- A Reference stands for one such object, and the state of each path says what the object holds. Where paths with
--- different references meet, a new reference replaces them. It is their alias: at run time it is one of them. A write
--- to a reference invalidates its aliases, and the compiler refuses to read a reference that has been invalidated.
local references = {}

---@class mote.code.VectorClass
---@field name string as the VM's metatable has it
---@field type string as a field's description has it
---@field glsl string
---@field size integer
---@field axes table<string|number, integer> the component for each key

---@class mote.code.Contents
---@field [integer] mote.code.Number
---@field invalidated? mote.code.Place of the write that may have changed it

---@class mote.code.Reference: mote.code.Value
---@field id integer
---@field class mote.code.VectorClass
---@field initial mote.code.Contents what it holds while the state has nothing for it
---@field frozen? string why it cannot be written
---@field origins? mote.code.Reference[] the references that an alias may be, none of which is an alias itself
---@field aliases? mote.code.Reference[] those that have it among their origins

--- By type and by name.
---@type table<string, mote.code.VectorClass>
references.CLASSES = {}
for type, letters in pairs { vec2 = "xy", vec3 = "xyz", vec4 = "xyzw", color = "rgba", rotation = "xyzw" } do
  local class = { name = "mote." .. type, type = type, glsl = "vec" .. #letters, size = #letters, axes = {} }
  for index = 1, class.size do
    class.axes[index], class.axes[letters:sub(index, index)] = index, index
  end
  references.CLASSES[type], references.CLASSES[class.name] = class, class
end

references.CONSTANT = "it is an upvalue or part of a constant table, which all particles share: "
  .. "change a copy, such as mote.vec3(v)"

local INVALIDATED = "this reads %s that the write at %s:%d may have changed through another name: "
  .. "write to a copy there, such as `local v = mote.vec3(v)`, and assign it to where it belongs"

---@param unit mote.code.Unit
---@param class mote.code.VectorClass
---@param contents mote.code.Contents
---@param frozen? string
---@return mote.code.Reference
function references.new(unit, class, contents, frozen)
  return { kind = "vector", id = unit:new_id(), class = class, initial = contents, frozen = frozen }
end

---@param reference mote.code.Reference
---@return mote.code.Reference[]
function references.origins(reference)
  return reference.origins or { reference }
end

--- Makes an alias: a reference that is one of several at run time.
---@param unit mote.code.Unit
---@param list (mote.code.Reference|false)[]
---@param class mote.code.VectorClass
---@param contents mote.code.Contents
---@return mote.code.Reference
function references.alias(unit, list, class, contents)
  local alias, seen = references.new(unit, class, contents), {}
  alias.origins = {}
  for _, reference in ipairs(list) do
    alias.frozen = alias.frozen or reference and reference.frozen or nil
    for _, origin in ipairs(reference and references.origins(reference) or {}) do
      if not seen[origin] and not origin.frozen then
        seen[origin], alias.origins[#alias.origins + 1] = true, origin
        origin.aliases = origin.aliases or {}
        table.insert(origin.aliases, alias)
      end
    end
  end
  unit:spend(#alias.origins / 4)
  return alias
end

---@param a mote.code.Reference
---@param b mote.code.Reference
---@return boolean
function references.may_be_same(a, b)
  local of_a = {}
  for _, origin in ipairs(references.origins(a)) do
    of_a[origin] = true
  end
  for _, origin in ipairs(references.origins(b)) do
    if of_a[origin] then return true end
  end
  return false
end

---@param unit mote.code.Unit
---@param reference mote.code.Reference
---@param what? string how a refusal names it
---@return mote.code.Number[]
function references.read(unit, reference, what)
  local contents = unit.state[reference] or reference.initial
  local write = contents.invalidated
  if write then unit:refuse(INVALIDATED, what or ("a " .. reference.class.name), write.file, write.line) end
  return contents
end

---@param unit mote.code.Unit
---@param reference mote.code.Reference
---@param parts mote.code.Number[]
function references.write(unit, reference, parts)
  if reference.frozen then unit:refuse("cannot write to this %s: %s", reference.class.name, reference.frozen) end
  local state, invalidated = unit.state, { invalidated = unit.place }
  for _, origin in ipairs(references.origins(reference)) do
    state[origin] = invalidated
    for _, alias in ipairs(origin.aliases or {}) do
      state[alias] = invalidated
    end
    unit:spend(origin.aliases and #origin.aliases / 16 or 0)
  end
  state[reference] = parts
end

return references
