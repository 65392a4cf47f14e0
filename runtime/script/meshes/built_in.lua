--- The built-in meshes. Each is one unit across by default, and is centred on its origin.
local TableCursor = require("runtime.effect.schema.table_cursor")
local meshes = require("runtime.script.meshes.mesh")
local types = require("runtime.effect.schema.types")

local TAU, FARTHEST = 2 * math.pi, 1e9

--- A texture bends along the diagonal of a quad that tapers. This many rows of them hide that.
local TAPERED_ROWS = 4

local function length(default, help)
  return types.number { default = default, min = 0, max = FARTHEST, help = help }
end

local function segments(default)
  return { "segments", types.integer { default = default, min = 3, max = 256, help = "The sides in a whole turn." } }
end

local ARC = {
  "arc",
  types.number { default = TAU, above = 0, max = TAU, is_angle = true, help = "How far round it goes, in radians." },
}

--- Adds a sheet of quads, which faces the side from which u runs rightwards and v downwards.
---@param lists table<string, number[][]>
---@param vertex_at fun(u: number, v: number): number[], number[] gives a position and a normal
local function add_sheet(lists, columns, rows, vertex_at)
  for row = 0, rows do
    for column = 0, columns do
      local index, u, v = #lists.positions + 1, column / columns, row / rows
      lists.uvs[index], lists.positions[index], lists.normals[index] = { u, v }, vertex_at(u, v)
      if row > 0 and column > 0 then
        local above = index - columns - 1
        table.insert(lists.triangles, { above - 1, index - 1, index })
        table.insert(lists.triangles, { above - 1, index, above })
      end
    end
  end
end

--- The two ends of a whole turn give the same numbers, so no crack shows between them.
local function on_circle(angle)
  return math.cos(angle % TAU), math.sin(angle % TAU)
end

local function columns_of(fields)
  return math.max(1, math.ceil(fields.segments * fields.arc / TAU - 1e-9))
end

--- Each face of the box has its normal, and the ways that are right and up on it.
local FACES = {
  { { 0, 0, 1 }, { 1, 0, 0 }, { 0, 1, 0 } },
  { { 0, 0, -1 }, { -1, 0, 0 }, { 0, 1, 0 } },
  { { 1, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 } },
  { { -1, 0, 0 }, { 0, 0, 1 }, { 0, 1, 0 } },
  { { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, -1 } },
  { { 0, -1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } },
}

local function add_face(lists, face, distance)
  local normal, right, up = table.unpack(face)
  add_sheet(lists, 1, 1, function(u, v)
    local position = {}
    for axis = 1, 3 do
      position[axis] = normal[axis] * distance + right[axis] * (u - 0.5) + up[axis] * (0.5 - v)
    end
    return position, normal
  end)
end

---@class mote.BuiltInMesh
---@field fields [string, mote.Type][]
---@field verify? fun(fields: table): string|false what is wrong with its fields taken together
---@field build fun(lists: table<string, number[][]>, fields: table)

---@type table<string, mote.BuiltInMesh>
local KINDS = {}

KINDS.quad = {
  fields = {},
  build = function(lists)
    add_face(lists, FACES[1], 0)
  end,
}

KINDS.box = {
  fields = {},
  build = function(lists)
    for _, face in ipairs(FACES) do
      add_face(lists, face, 0.5)
    end
  end,
}

KINDS.sphere = {
  fields = { ARC, segments(32) },
  build = function(lists, fields)
    add_sheet(lists, columns_of(fields), (fields.segments + 1) // 2, function(u, v)
      local across, y = math.sin(math.pi * math.min(v, 1 - v)), math.cos(math.pi * v)
      local x, z = on_circle(u * fields.arc)
      return { x * across / 2, y / 2, -z * across / 2 }, { x * across, y, -z * across }
    end)
  end,
}

KINDS.ring = {
  fields = {
    { "inner", length(nil, "The hole's radius. The default is half of `outer`.") },
    { "outer", length(0.5, "Its radius.") },
    ARC,
    segments(48),
  },
  verify = function(fields)
    return (fields.inner or 0) >= fields.outer and "a ring's inner radius must be less than its outer"
  end,
  build = function(lists, fields)
    local inner = fields.inner or fields.outer / 2
    add_sheet(lists, columns_of(fields), TAPERED_ROWS, function(u, v)
      local radius, x, y = fields.outer * (1 - v) + inner * v, on_circle((1 - u) * fields.arc)
      return { x * radius, y * radius, 0 }, { 0, 0, 1 }
    end)
  end,
}

KINDS.cylinder = {
  fields = {
    { "top", length(0.5, "The radius there.") },
    { "bottom", length(0.5, "The radius there.") },
    { "height", length(1, "From end to end.") },
    ARC,
    segments(48),
  },
  verify = function(fields)
    return fields.top == fields.bottom and fields.top * fields.height == 0 and "this cylinder has no area"
  end,
  build = function(lists, fields)
    local top, bottom, height = fields.top, fields.bottom, fields.height
    add_sheet(lists, columns_of(fields), top == bottom and 1 or TAPERED_ROWS, function(u, v)
      local radius, x, z = top * (1 - v) + bottom * v, on_circle(u * fields.arc)
      return { x * radius, height * (0.5 - v), -z * radius }, { x * height, bottom - top, -z * height }
    end)
  end,
}

--- Those that are still in use, by their kinds and their fields.
---@type table<string, mote.Mesh>
local made = setmetatable({}, { __mode = "v" })

---@type { constructors: table<string, fun(fields?: table): mote.Mesh>, records: table<string, mote.Record> }
local built_in = { constructors = {}, records = {} }

for name, kind in pairs(KINDS) do
  local record = types.record(kind.fields)
  built_in.records[name] = record
  built_in.constructors[name] = function(written)
    local reader = TableCursor.new("mote.mesh." .. name)
    local fields, key = record:check(written == nil and {} or written, reader), name
    local wrong = kind.verify and kind.verify(fields)
    if wrong then reader:fail("%s", wrong) end
    for _, field in ipairs(record.names) do
      key = ("%s %a"):format(key, fields[field] or -1)
    end
    local mesh = made[key]
    if mesh then return mesh end
    local lists = { positions = {}, triangles = {}, uvs = {}, normals = {} }
    kind.build(lists, fields)
    mesh = meshes.from_lists(lists)
    mesh._seams = { fields.arc == TAU, false }
    made[key] = mesh
    return mesh
  end
end

return built_in
