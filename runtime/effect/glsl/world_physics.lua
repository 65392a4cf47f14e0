--- A world's own forces and colliders are numbers in a uniform block, so adding one compiles nothing. This packs them,
--- and writes the code that reads them, from the same GLSL as an emitter's own.
local colliders = require("runtime.effect.colliders")
local forces = require("runtime.effect.forces")
local members = require("runtime.effect.glsl.modules")
local writer = require("runtime.effect.glsl.writer")

local surroundings = {}

--- SURROUNDING_VALUES in shaders/layout/world_physics.glsl, in floats. The last is the member's number in its family.
local FLOATS = 28

---@class mote.Packing
---@field number integer the member's, in its family
---@field starts table<string, integer> of its fields, in floats from 0
---@field names table<string, string> the GLSL for each `$name`

---@type table<mote.Member, mote.Packing>
local packings = {}

local function read(start, size)
  return ("item.values[%d].%s"):format(start // 4, ("xyzw"):sub(start % 4 + 1, start % 4 + size))
end

--- Vectors each start a vec4, and single numbers fill the gaps.
---@param member mote.Member
---@param number integer
---@return mote.Packing
local function packing_of(member, number)
  local starts, taken = {}, { [FLOATS - 1] = true }
  local names = { frame = "item.now", before = "item.before", axes = "basis_of(item.now.axes)", clock = "surroundings" }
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

  for _, name in ipairs(member.record.names) do
    local field = member.record.fields[name] --[[@as mote.Field|{ is_point: boolean? }]]
    local size = field.kind == "rotation" and 4 or field.size or 1
    if size > 1 then
      starts[name] = take(size)
      names[name] = read(starts[name], size)
      if field.is_point then names[name] = ("Point(ivec3(%s), %s)"):format(names[name], read(take(3), 3)) end
    end
  end
  for _, name in ipairs(member.record.names) do
    local kind = member.record.fields[name].kind
    if not starts[name] and name ~= "space" and name ~= "node" then
      starts[name] = take(1)
      names[name] = (kind == "number" and "%s" or kind == "boolean" and "(%s != 0.0)" or "uint(%s)"):format(
        read(starts[name], 1)
      )
    end
  end
  return { number = number, starts = starts, names = names }
end

for _, family in ipairs { forces, colliders } do
  for number, member in ipairs(family.order) do
    packings[member] = packing_of(member, number)
  end
end

--- The values of a Surrounding.
---@param member mote.Member
---@param fields table checked, and all constant
---@param place? integer of its field or mesh in the arena
---@return string
function surroundings.pack(member, fields, place)
  local floats = { [FLOATS] = packings[member].number }
  local function put(numbers, start)
    table.move(numbers, 1, #numbers, start + 1, floats)
  end
  for name, start in pairs(packings[member].starts) do
    local value = fields[name]
    if type(value) == "boolean" then
      put({ value and 1 or 0 }, start)
    elseif value.kind == "point" then
      local whole, rest = writer.split(value.value.numbers)
      put(whole, start)
      put(rest, start + 4)
    else
      put(value.numbers or { place }, start)
    end
  end
  return writer.pack(floats, FLOATS)
end

---@param out mote.Writer
---@param family mote.Family
---@param glsl_of fun(member: mote.Member): string
local function write_switch(out, family, glsl_of)
  out:line("    switch (int(%s)) {", read(FLOATS - 1, 1))
  for number, member in ipairs(family.order) do
    for _, name in ipairs(members.libraries(member)) do
      out:include(name)
    end
    out:line("    case %d:", number)
    out:block(glsl_of(member), packings[member].names)
    out:line("    break;")
  end
  out:line("    }")
end

local function write()
  ---@type any its code reads nothing from an emitter's row
  local no_row = nil
  local out = writer.new("surroundings", no_row)
  out:line("void add_force(inout Forces f, Surrounding item) {")
  write_switch(out, forces, members.force)
  out:line("}")
  out:line("int face_of(inout Sweep s, Surrounding item, int face, inout Probe probe, inout Surface surface,")
  out:line("            inout Material material) {")
  out:line("    int faces = 1;")
  write_switch(out, colliders, function(member)
    return members.collider(member) .. (member.faces and ("\nfaces = %s;"):format(member.faces) or "")
  end)
  out:line("    return faces;")
  out:line("}")
  return ('#ifdef SURROUNDED\n#include "simulate/physics/world_physics.glsl"\n%s\n#endif'):format(out:finish().code)
end

--- It goes after simulate/physics/collision.glsl, and is the same for every emitter.
surroundings.GLSL = write()

return surroundings
