--- `mote.framebuffer`: names a host's framebuffer as the target of a draw. It owns nothing.
local TableCursor = require("runtime.effect.schema.table_cursor")
local arguments = require("runtime.script.arguments")
local collections = require("runtime.base.collections")
local types = require("runtime.effect.schema.types")

local framebuffer = {}

--- No driver's viewport reaches further.
local FARTHEST = 65536

local CORNER = types.integer { min = -FARTHEST, max = FARTHEST }
local SIDE = types.integer { min = 0, max = FARTHEST }

--- It is checked at each draw, so only a number that is in doubt gets a reader of its own.
local viewport = types.type("viewport", function(_, value, reader)
  if type(value) ~= "table" or #value ~= 4 then reader:refuse("{ x, y, width, height }", value) end
  local checked = {}
  for index = 1, 4 do
    local expected, number = index <= 2 and CORNER or SIDE, value[index]
    local is_plain = math.type(number) == "integer" and number >= expected.min and number <= FARTHEST
    checked[index] = is_plain and number or expected:check(number, reader:at(value, index))
  end
  return checked
end)

local FIELDS = types.record {
  { "id", types.integer { min = 0, max = 0xffffffff } },
  { "viewport", viewport {} },
  { "depth_texture", types.integer { min = 0, max = 0xffffffff } },
  { "encoding", types.option { options = { "auto", "linear", "srgb" }, default = "auto" } },
}

---@class mote.FramebufferOptions
---@field id? integer its name in OpenGL, and 0 for the window's; with none, the one that is bound at the draw
---@field viewport? integer[] x, y, width and height, from the bottom left; with none, the one that is set at the draw
---@field depth_texture? integer the 2D texture that is its depth attachment
---@field encoding? "auto"|"linear"|"srgb" the values that are written and blended

---@class mote.Framebuffer: mote.FramebufferOptions
local Framebuffer = {}

framebuffer.CLASS = arguments.define_class(Framebuffer, "mote.framebuffer")

--- What the runtime takes.
---@param fields table
---@return table
function framebuffer.surface(fields)
  return FIELDS:check(collections.copy(fields), TableCursor.new("mote.framebuffer"))
end

--- Its fields may be changed at any time, and are checked when it is used.
---@param fields? mote.FramebufferOptions
---@return mote.Framebuffer
function framebuffer.new(fields)
  return setmetatable(types.options("mote.framebuffer", FIELDS, fields), Framebuffer)
end

return framebuffer
