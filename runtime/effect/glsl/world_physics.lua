--- A world's own forces and colliders are numbers in a uniform block, so adding one compiles nothing. This packs them,
--- and writes the code that reads them, from the same GLSL as an emitter's own.
local colliders = require("runtime.effect.colliders")
local forces = require("runtime.effect.forces")
local modules = require("runtime.effect.glsl.modules")
local writer = require("runtime.effect.glsl.writer")

local world_physics = {}

--- SURROUNDING_VALUES in shaders/layout/world_physics.glsl, in floats. The last is the module's number in its registry.
local FLOATS = 28

---@class mote.Packing
---@field number integer the module's, in its registry
---@field starts table<string, integer> of its fields, in floats from 0
---@field names table<string, string> the GLSL for each `$name`

---@type table<mote.Module, mote.Packing>
local packings = {}

local function read(start, size)
  return ("item.values[%d].%s"):format(start // 4, ("xyzw"):sub(start % 4 + 1, start % 4 + size))
end

--- Vectors each start a vec4, and single numbers fill the gaps.
---@param module mote.Module
---@param number integer
---@return mote.Packing
local function packing_of(module, number)
  local starts, taken = {}, { [FLOATS - 1] = true }
  local names =
    { frame = "item.now", before = "item.before", axes = "basis_of(item.now.axes)", clock = "world_physics" }
  local function take(size)
    local start = 0
    while taken[start] do
      start = start + (size > 1 and 4 or 1)
    end
    assert(start + size < FLOATS, "too many fields for a Surrounding")
    for index = start, start + size - 1 do
      taken[index] = true
    end
    return start
  end

  for _, name in ipairs(module.record.names) do
    local field = module.record.fields[name] --[[@as mote.Type|{ is_point: boolean? }]]
    local size = field.kind == "rotation" and 4 or field.size or 1
    if size > 1 then
      starts[name] = take(size)
      names[name] = read(starts[name], size)
      if field.is_point then names[name] = ("Point(ivec3(%s), %s)"):format(names[name], read(take(3), 3)) end
    end
  end
  for _, name in ipairs(module.record.names) do
    local kind = module.record.fields[name].kind
    if not starts[name] and name ~= "space" and name ~= "node" then
      starts[name] = take(1)
      names[name] = (kind == "number" and "%s" or kind == "boolean" and "(%s != 0.0)" or "uint(%s)"):format(
        read(starts[name], 1)
      )
    end
  end
  return { number = number, starts = starts, names = names }
end

for _, registry in ipairs { forces, colliders } do
  for number, module in ipairs(registry.order) do
    packings[module] = packing_of(module, number)
  end
end

--- The values of a Surrounding.
---@param module mote.Module
---@param fields table checked, and all constant
---@param asset_index? integer of its field or mesh
---@return string
function world_physics.pack(module, fields, asset_index)
  local floats = { [FLOATS] = packings[module].number }
  local function put(numbers, start)
    table.move(numbers, 1, #numbers, start + 1, floats)
  end
  for name, start in pairs(packings[module].starts) do
    local value = fields[name]
    if type(value) == "boolean" then
      put({ value and 1 or 0 }, start)
    elseif value.kind == "point" then
      local whole, rest = writer.split(value.value.numbers)
      put(whole, start)
      put(rest, start + 4)
    else
      put(value.numbers or { asset_index }, start)
    end
  end
  return writer.pack(floats, FLOATS)
end

---@param out mote.Writer
---@param registry mote.Registry
---@param glsl_of fun(module: mote.Module): string
local function write_switch(out, registry, glsl_of)
  out:line("    switch (int(%s)) {", read(FLOATS - 1, 1))
  for number, module in ipairs(registry.order) do
    for _, name in ipairs(modules.libraries(module)) do
      out:include(name)
    end
    out:line("    case %d:", number)
    out:block(glsl_of(module), packings[module].names)
    out:line("    break;")
  end
  out:line("    }")
end

local function write()
  ---@type any its code reads nothing from an emitter's row
  local no_row = nil
  local out = writer.new("world_physics", no_row)
  out:line("void add_force(inout Forces f, Surrounding item) {")
  write_switch(out, forces, modules.force)
  out:line("}")
  out:line("int face_of(inout Sweep s, Surrounding item, int face, inout Probe probe, inout Surface surface,")
  out:line("            inout Material material) {")
  out:line("    int faces = 1;")
  write_switch(out, colliders, function(module)
    return modules.collider(module) .. (module.faces and ("\nfaces = %s;"):format(module.faces) or "")
  end)
  out:line("    return faces;")
  out:line("}")
  return ('#ifdef WITH_WORLD_PHYSICS\n#include "simulate/physics/world_physics.glsl"\n%s\n#endif'):format(
    out:finish().code
  )
end

--- It goes after simulate/physics/collision.glsl, and is the same for every emitter.
world_physics.GLSL = write()

return world_physics
