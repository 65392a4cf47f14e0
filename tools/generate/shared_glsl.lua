--- Writes shaders/generated: how the shared kernels read an emitter's table. It gives each file's text by its path.
local actions = require("runtime.effect.table.actions")
local colliders = require("runtime.effect.colliders")
local constants = require("runtime.effect.table.constants")
local contact = require("runtime.effect.schema.contact")
local forces = require("runtime.effect.forces")
local header = require("runtime.effect.table.header")
local modules = require("runtime.effect.table.modules")
local packer = require("runtime.effect.table.packer")
local record = require("runtime.effect.table.record")
local records = require("runtime.effect.table.records")
local shapes = require("runtime.effect.shapes")

local TYPES = { [1] = "float", [3] = "vec3", [4] = "vec4" }

local files, lines = {}, {}

local function line(format, ...)
  lines[#lines + 1] = format:format(...)
end

local function file(name, write)
  lines = { "// `./dev generate` writes this file, with tools/generate/shared_glsl.lua.", "// clang-format off" }
  write()
  files[("shaders/generated/%s.glsl"):format(name)] = table.concat(lines, "\n") .. "\n"
end

local function snake_case(name)
  return name:gsub("%f[%u]%u", "_%0"):lower():sub(2)
end

file("constants", function()
  line("#ifndef HAS_CONSTANTS\n#define HAS_CONSTANTS")
  for _, name in ipairs(constants.names) do
    line("const uint %s = 0x%xu;", name, constants.numbers[name])
  end
  line("const uint ACTION_TEXELS = %du;", actions.TEXELS)
  for _, type in ipairs { records.FLARE_PIECE, records.MATERIAL, records.EROSION, records.RAMP_KEY } do
    line("const uint %s_TEXELS = %du;", snake_case(type.name):upper(), packer.record_texels(type.slots))
  end
  line("#endif")
end)

file("emitter", function()
  line("struct Emitter {")
  for _, name in ipairs(header.WORDS) do
    line("    uint %s;", name)
  end
  line("};\n\nEmitter read_emitter(uint address) {\n    Emitter read;\n    uvec4 words;")
  for index, name in ipairs(header.WORDS) do
    if index % 4 == 1 then line("    words = table_texel(address + %du);", index // 4) end
    line("    read.%s = words[%d];", name, (index - 1) % 4)
  end
  line("    return read;\n}")
end)

file("records", function()
  for _, type in ipairs(records.ALL) do
    local members = {}
    line("\nstruct %s {", type.name)
    for index, slot in ipairs(type.slots) do
      line("    %s %s;", TYPES[slot.size], slot.name)
      members[index] = record.read("values", slot)
    end
    line("};\n\n%s read_%s(Particle p, Row row, uint address, float along) {", type.name, snake_case(type.name))
    line("    vec4 values[RECORD_VECTORS];\n    read_record(p, row, address, along, values);")
    line("    return %s(%s);\n}", type.name, table.concat(members, ", "))
  end
end)

local function include_libraries(registry)
  local included = {}
  for _, module in ipairs(registry.order) do
    for _, name in ipairs(module.libraries or { module.library }) do
      if not included[name] then line('#include "%s.glsl"', name) end
      included[name] = true
    end
  end
end

local FRAMES = { frame = "now", axes = "basis_of(now.axes)", clock = "clock" }

local function fill(glsl, module)
  return (
    glsl:gsub("%$([%a_]+)", function(name)
      return modules.packings[module].names[name] or assert(FRAMES[name], name)
    end)
  )
end

local function write_switch(registry, glsl_of)
  line("    switch (int(%s)) {", record.read("values", record.KIND))
  for _, module in ipairs(registry.order) do
    local is_heavy = registry == forces and not modules.is_plain(module)
    if is_heavy then line("#ifndef PLAIN") end
    line("    case %d: { // %s", modules.packings[module].number, module.name)
    line("        %s", (fill(glsl_of(module), module):gsub("\n", "\n        ")))
    line("        break;\n    }")
    if is_heavy then line("#endif") end
  end
  line("    }")
end

--- Writes a function that says whether a module of this registry has an anchor.
local function write_has_anchor(registry, name)
  local mask = 0
  for _, module in ipairs(registry.order) do
    mask = mask | (module.anchor and 1 or 0) << modules.packings[module].number
  end
  local kind = record.read("values", record.KIND)
  line("\nbool %s_has_anchor(vec4 values[RECORD_VECTORS]) { return (0x%xu >> uint(%s) & 1u) != 0u; }", name, mask, kind)
end

file("shapes", function()
  include_libraries(shapes)
  line(
    "\nvoid on_shape(inout Particle p, Row row, vec4 values[RECORD_VECTORS], vec3 u, out vec3 position, out vec3 outward) {"
  )
  line("    position = outward = vec3(0.0);")
  write_switch(shapes, function(module)
    local glsl = module.glsl
    if module.glsl_xy then glsl = ("if (has(PLANE_XY)) {\n%s\n} else {\n%s\n}"):format(module.glsl_xy, glsl) end
    return module.has_normals and glsl or glsl .. "\noutward = position;"
  end)
  line("}")
end)

file("forces", function()
  include_libraries(forces)
  write_has_anchor(forces, "force")
  line(
    "\nvoid add_force(inout Forces f, vec4 values[RECORD_VECTORS], CoordinateFrame now, LocalFrame local_frame, vec3 point, Clock clock) {"
  )
  write_switch(forces, function(module)
    return module.glsl
  end)
  line("}")
end)

file("colliders", function()
  include_libraries(colliders)
  write_has_anchor(colliders, "collider")
  line("\nMaterial material_of(vec4 values[RECORD_VECTORS]) { return %s; }", fill(contact.MATERIAL, colliders.order[1]))
  line("\n// Gives the number of faces that the collider has.")
  line("int find_surface(inout Sweep s, vec4 values[RECORD_VECTORS], int face, Probe probe, out Surface surface) {")
  line("    int faces = 1;\n    surface = Surface(vec3(0.0), 0.0, 0.0);")
  write_switch(colliders, function(module)
    return module.glsl .. (module.faces and ("\nfaces = %s;"):format(module.faces) or "")
  end)
  line("    return faces;\n}")
end)

return files
