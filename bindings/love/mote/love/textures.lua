--- Lends a world the game's Images and Canvases.
local here = (...):match("^(.*)%.")
local context = require(here .. ".context") ---@module "mote.love.context"
local library = require(here .. ".library") ---@module "mote.love.library"
local values = require(here .. ".values") ---@module "mote.love.values"

local ffi = require("ffi")

local textures = {}

local GL_WRAPS = { ["repeat"] = 0x2901, mirroredrepeat = 0x8370 }

--- LÖVE does not tell OpenGL's name for a texture, but binds it to set its wrap. The one that is then bound is known to be
--- it, if that follows two changes.
---@param texture love.Texture
---@return integer name 0 if it is not found
local function gl_name_of(texture)
  local wrap, names = { texture:getWrap() }, {}
  for mode, gl_wrap in pairs(GL_WRAPS) do
    texture:setWrap(mode, mode)
    local name, found_wrap = context.first_texture()
    names[#names + 1] = found_wrap == gl_wrap and name or nil
  end
  texture:setWrap(unpack(wrap))
  return names[1] == names[2] and names[1] or 0
end

local function is_released(texture)
  return not pcall(texture.getWidth, texture)
end

local function is_usable(texture)
  return type(texture) == "userdata"
    and texture.typeOf
    and not is_released(texture)
    and texture:typeOf("Texture")
    and texture:getTextureType() == "2d"
    and texture:isReadable()
end

--- For effects that say `texture = "host:name"`. The world keeps it from the collector.
---@param world mote.love.World
---@param name string
---@param texture? love.Texture nil takes it back
---@param options? { premultiplied?: boolean, live?: boolean } by default, only a Canvas is premultiplied
function textures.set(world, name, texture, options)
  world:_check()
  options = values.options(options, { premultiplied = "boolean", live = "boolean" })
  local premultiplied = options.premultiplied
  local gl_name, description = 0, nil
  if texture ~= nil then
    if not is_usable(texture) then library.fail("setTexture takes a readable 2D Image or Canvas, or nil") end
    gl_name = gl_name_of(texture)
    if gl_name == 0 then library.fail("this version of LÖVE does not show which texture that is") end
    if premultiplied == nil then premultiplied = texture:typeOf("Canvas") end
    description = ffi.new("MoteTextureDesc", { premultiplied = premultiplied, unchanging = options.live == false })
  end
  world:_call("mote_set_texture", name, gl_name, description)
  world._textures[name] = texture
end

--- OpenGL may give a released texture's name to another, which must not be drawn in its place.
---@param world mote.love.World
function textures.check(world)
  for name, texture in pairs(world._textures) do
    if is_released(texture) then
      textures.set(world, name, nil)
      library.fail(("the texture for %q has been released: take it back with setTexture first"):format("host:" .. name))
    end
  end
end

return textures
