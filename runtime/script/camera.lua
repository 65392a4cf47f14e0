--- `mote.camera`. Its fields may be changed at any time, and are checked when it is used.
local TableCursor = require("runtime.effect.schema.table_cursor")
local arguments = require("runtime.script.arguments")
local collections = require("runtime.base.collections")
local matrices = require("runtime.script.matrices")
local types = require("runtime.effect.schema.types")
local vector = require("runtime.math.vector")

local camera = {}

local DEFAULT_FOV, DEFAULT_NEAR = math.rad(45), 0.05

--- A pixel camera sees this far on either side of z = 0.
local PIXEL_DEPTH = 10000

local SIDE = types.number { above = 0 }
local COORDINATE = types.number {}

local FIELDS = types.record {
  { "position", types.vector { default = { 0, 0, 5 }, min = -arguments.FARTHEST, max = arguments.FARTHEST } },
  { "target", types.vector { default = { 0, 0, 0 } } },
  { "up", types.vector { default = { 0, 1, 0 } } },
  { "fov", types.number { above = 0 } },
  { "height", SIDE },
  { "width", SIDE },
  { "near", types.number {} },
  { "far", types.number { default = 10000 } },
  { "y_down", types.boolean {} },
}

---@class mote.Camera
---@field position mote.VectorLike
---@field target mote.VectorLike
---@field up mote.VectorLike
---@field fov? number vertical, in radians
---@field height? number in metres, which makes it orthographic
---@field width? number of an orthographic view; without it, the picture's shape decides
---@field near? number
---@field far number
---@field y_down? boolean
local Camera = {}

local function unit(v)
  return v / vector.length(v)
end

--- A camera that looks straight along its `up` takes north for it.
local function set_axes(view, reader)
  local forward = vector.vec3(view.target) - view.position
  if vector.length(forward) == 0 then reader:fail("position and target must differ") end
  view.forward = unit(forward)
  for _, up in ipairs { view.up, { 0, 0, -1 }, { 0, 1, 0 } } do
    local right = vector.cross(view.forward, vector.vec3(up))
    if vector.length(right) > 1e-9 then
      view.right = unit(right)
      view.up = vector.cross(view.right, view.forward)
      return
    end
  end
end

---@param fields table
---@return table
local function work_out_view(fields)
  local reader = TableCursor.new("mote.camera")
  local view = FIELDS:check(collections.copy(fields), reader)
  if view.fov and view.height then reader:fail("give fov or height, not both") end
  if view.fov and view.fov >= math.pi then
    reader:fail("fov is in radians, and must be under π: write math.rad(%g)", view.fov)
  end
  if not view.height then view.fov = view.fov or DEFAULT_FOV end
  view.near = view.near or view.fov and DEFAULT_NEAR or 0
  if view.fov and view.near <= 0 then reader:fail("near must be more than 0, not %s", view.near) end
  if view.far <= view.near then reader:fail("far must be more than near") end
  set_axes(view, reader)
  return view
end

--- By camera, its last view and a copy of the fields that gave it. A frame may have several draws, and to check a camera
--- takes as long as the rest of a small one.
---@type table<table, { fields: table, view: table }>
local last_views = setmetatable({}, { __mode = "k" })

--- Each vector becomes a list.
local function copy_of(fields)
  local copy = {}
  for key, value in pairs(fields) do
    copy[key] = type(value) == "table" and table.move(vector.components(value), 1, 4, 1, {}) or value
  end
  return copy
end

local function is_same_field(value, copy)
  if type(value) ~= "table" or type(copy) ~= "table" then return value == copy end
  local list = vector.components(value)
  return list[1] == copy[1] and list[2] == copy[2] and list[3] == copy[3] and list[4] == copy[4]
end

local function is_same(fields, copy)
  for key, value in pairs(fields) do
    if not is_same_field(value, copy[key]) then return false end
  end
  for key in pairs(copy) do
    if rawget(fields, key) == nil then return false end
  end
  return true
end

--- What the runtime takes. The caller must not change it.
---@param fields table
---@return table
function camera.view(fields)
  if getmetatable(fields) == matrices.CLASS then return matrices.view(fields) end
  local last = last_views[fields]
  if last and is_same(fields, last.fields) then return last.view end
  local view = work_out_view(fields)
  last_views[fields] = { fields = copy_of(fields), view = view }
  return view
end

--- The line of sight through a point of the picture.
---@param x number in pixels from the left
---@param y number in pixels from the top
---@param width number of the picture
---@param height number
---@return mote.Vector origin
---@return mote.Vector direction of length 1
function Camera:ray(x, y, width, height)
  local view = work_out_view(self)
  local across = types.argument("ray", "x", COORDINATE, x) / types.argument("ray", "width", SIDE, width) - 0.5
  local up = 0.5 - types.argument("ray", "y", COORDINATE, y) / types.argument("ray", "height", SIDE, height)
  local tall = view.height or (2 * math.tan(view.fov / 2))
  local offset = view.right * (across * (view.height and view.width or tall * width / height))
    + view.up * (up * tall * (view.y_down and -1 or 1))
  if view.height then return offset + view.position, view.forward end
  return vector.vec3(view.position), unit(view.forward + offset)
end

camera.FIELD = arguments.object(arguments.define_class(Camera, "mote.camera"), matrices.CLASS)

---@param fields? table
---@return mote.Camera
local function new(_, fields)
  local made = types.options("mote.camera", FIELDS, fields)
  for _, name in ipairs { "position", "target", "up" } do
    made[name] = vector.vec3(made[name])
  end
  work_out_view(made)
  return setmetatable(made, Camera)
end

--- For 2D: a unit is a pixel, from the top left, with Y down.
---@param width number
---@param height number
---@return mote.Camera
local function pixels(width, height)
  local x = types.argument("mote.camera.pixels", "the width", SIDE, width) / 2
  local y = types.argument("mote.camera.pixels", "the height", SIDE, height) / 2
  return new(nil, {
    position = { x, y, PIXEL_DEPTH },
    target = { x, y, 0 },
    width = width,
    height = height,
    far = 2 * PIXEL_DEPTH,
    y_down = true,
  })
end

---@class mote.CameraConstructor
---@overload fun(fields?: table): mote.Camera
camera.constructor = { pixels = pixels, matrices = matrices.new }
setmetatable(camera.constructor --[[@as table]], { __call = new })

return camera
