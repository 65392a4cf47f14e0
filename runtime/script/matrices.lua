--- `mote.camera.matrices`: a host's view and projection. They are multiplied in doubles, and the eye is taken out of
--- the product, so that the GPU sees only small numbers.
local TableCursor = require("runtime.effect.schema.table_cursor")
local arguments = require("runtime.script.arguments")
local collections = require("runtime.base.collections")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local matrices = {}

local ENTRY, SIDE = types.number {}, types.number { above = 0 }
local IDENTITY = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }

--- A host gives new ones in each frame, so only an entry that is in doubt gets a reader of its own.
local matrix = types.type("matrix", function(_, value, reader)
  if type(value) ~= "table" or #value ~= 16 then reader:refuse("a list of 16 numbers, column by column", value) end
  for index = 1, 16 do
    local entry = value[index]
    if not (type(entry) == "number" and entry > -1e12 and entry < 1e12) then
      ENTRY:check(entry, reader:at(value, index))
    end
  end
  return table.move(value, 1, 16, 1, {})
end)

local FIELDS = types.record {
  { "view", matrix { default = IDENTITY } },
  { "projection", matrix { required = true } },
  { "reversed_z", types.boolean {} },
  { "zero_to_one", types.boolean {} },
  { "y_down", types.boolean {} },
}

---@class mote.MatrixOptions
---@field view? number[] from the world to the eye, column by column
---@field projection number[]
---@field reversed_z? boolean the near plane has a depth of 1, and the far plane 0
---@field zero_to_one? boolean clip z runs from 0 to w, and not from -w
---@field y_down? boolean the top of a sprite is towards the view's -Y

---@class mote.MatrixCamera: mote.MatrixOptions
local MatrixCamera = {}

--- Planes `{ x, y, z, offset }`.
local function rows_of_product(p, v)
  local rows = {}
  for index = 1, 4 do
    local x, y, z, w = p[index] + 0.0, p[index + 4] + 0.0, p[index + 8] + 0.0, p[index + 12] + 0.0
    rows[index] = {
      x * v[1] + y * v[2] + z * v[3] + w * v[4],
      x * v[5] + y * v[6] + z * v[7] + w * v[8],
      x * v[9] + y * v[10] + z * v[11] + w * v[12],
      x * v[13] + y * v[14] + z * v[15] + w * v[16],
    }
  end
  return rows
end

local function dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

local function cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

local function scaled(a, factor)
  return { a[1] * factor, a[2] * factor, a[3] * factor }
end

--- The point that lies on three planes. It is not finite if there is no one such point.
local function meeting(a, b, c)
  local bc, ca, ab = cross(b, c), cross(c, a), cross(a, b)
  local file_system, point = dot(a, bc), {}
  for axis = 1, 3 do
    point[axis] = -(bc[axis] * a[4] + ca[axis] * b[4] + ab[axis] * c[4]) / file_system
  end
  return point
end

--- An orthographic view has no eye, so the middle of the picture stands for it, level with the view's origin.
local function orthographic_eye(checked, rows)
  local sight = cross(rows[1], rows[2])
  local recedes = (dot(sight, rows[3]) > 0) ~= (checked.reversed_z == true)
  local forward = scaled(sight, (recedes and 1 or -1) / math.sqrt(dot(sight, sight)))
  local origin = meeting(table.unpack(rows_of_product(IDENTITY, checked.view)))
  return meeting(rows[1], rows[2], { forward[1], forward[2], forward[3], -dot(forward, origin) }), forward
end

--- What the runtime takes: `to_clip` counts from `position`, and under perspective its w is in metres.
---@param fields table
---@return table
function matrices.view(fields)
  local reader = TableCursor.new("mote.camera.matrices")
  local view = FIELDS:check(collections.copy(fields), reader)
  if view.view[4] ~= 0 or view.view[8] ~= 0 or view.view[12] ~= 0 then
    reader:fail("view must go column by column, with its translation in entries 13 to 15: is it transposed?")
  end
  local x, y, z, w = table.unpack(rows_of_product(view.projection, view.view))
  local unit = math.sqrt(dot(w, w))
  local perspective = unit > 0
  if perspective then
    view.position, view.forward = meeting(x, y, w), scaled(w, 1 / unit)
  else
    unit, view.position, view.forward = w[4], orthographic_eye(view, { x, y, z })
  end
  local z_at_eye = dot(z, view.position) + z[4]
  local depth_changes = (perspective and z_at_eye or dot(z, view.forward)) ~= 0
  if not (unit > 0 and depth_changes and dot(view.position, view.position) < math.huge) then
    reader:fail("view and projection must both have an inverse")
  end
  if perspective and (z_at_eye > 0) ~= (view.reversed_z == true) then
    reader:fail(
      "this projection's depth %s with distance, so reversed_z must be %s",
      z_at_eye > 0 and "falls" or "grows",
      z_at_eye > 0
    )
  end
  for _, coordinate in ipairs(view.position) do
    if math.abs(coordinate) > arguments.FARTHEST then
      reader:fail("the eye must be within %g of the origin, not at %g", arguments.FARTHEST, coordinate)
    end
  end

  -- stylua: ignore
  view.to_clip = {
    x[1] / unit, y[1] / unit, z[1] / unit, w[1] / unit,
    x[2] / unit, y[2] / unit, z[2] / unit, w[2] / unit,
    x[3] / unit, y[3] / unit, z[3] / unit, w[3] / unit,
    0, 0, z_at_eye / unit, perspective and 0 or 1,
  }
  view.flips_x, view.flips_y = view.projection[1] < 0, view.projection[6] < 0
  return view
end

--- The line of sight through a point of the picture.
---@param x number in pixels from the left
---@param y number in pixels from the top of the framebuffer's viewport
---@param width number of the picture
---@param height number
---@return mote.Vector origin
---@return mote.Vector direction of length 1
function MatrixCamera:ray(x, y, width, height)
  local view = matrices.view(self)
  local across = 2 * types.argument("ray", "x", ENTRY, x) / types.argument("ray", "width", SIDE, width) - 1
  local up = 1 - 2 * types.argument("ray", "y", ENTRY, y) / types.argument("ray", "height", SIDE, height)
  local rows, forward = rows_of_product(view.to_clip, IDENTITY), view.forward
  local ahead = view.to_clip[16] == 0 and 1 or 0
  rows[1][4], rows[2][4] = -across, -up
  local point = vector.vec3(meeting(rows[1], rows[2], { forward[1], forward[2], forward[3], -ahead }))
  if ahead == 0 then return point + view.position, vector.vec3(forward) end
  return vector.vec3(view.position), point / vector.length(point)
end

matrices.CLASS = arguments.define_class(MatrixCamera, "mote.camera")

--- Its fields may be changed at any time, and are checked when it is used.
---@param fields mote.MatrixOptions
---@return mote.MatrixCamera
function matrices.new(fields)
  local made = types.options("mote.camera.matrices", FIELDS, fields)
  made.view = table.move(made.view, 1, 16, 1, {})
  matrices.view(made)
  return setmetatable(made, MatrixCamera)
end

return matrices
