--- LÖVE's OpenGL context, through the SDL that LÖVE has loaded.
local ffi = require("ffi")

-- Under names of our own, since the game may have declared them too.
ffi.cdef([[
void *mote_sdl_gl_function(const char *name) __asm__("SDL_GL_GetProcAddress");
void *mote_sdl_current_window(void) __asm__("SDL_GL_GetCurrentWindow");
uint32_t mote_sdl_window_id(void *window) __asm__("SDL_GetWindowID");
int mote_sdl_set_hint(const char *name, const char *value) __asm__("SDL_SetHint");
]])

-- On Windows, `ffi.C` has only the system's libraries.
local sdl = ffi.os == "Windows" and ffi.load(love.getVersion() >= 12 and "SDL3" or "SDL2") or ffi.C

local context = {}

local GL_VIEWPORT, GL_SCISSOR_BOX = 0x0BA2, 0x0C10

local answer = ffi.new("int[4]")
local get_integers

local function ask(name)
  get_integers = get_integers or ffi.cast("void (*)(uint32_t, int *)", sdl.mote_sdl_gl_function("glGetIntegerv"))
  get_integers(name, answer)
  return answer[0], answer[1], answer[2], answer[3]
end

context.loader = sdl.mote_sdl_gl_function

--- LÖVE asks for OpenGL 3.3, and some drivers give no more than that, which is too little for the compute back end.
--- Asked for 2.1, they give all that they have.
function context.request_compatibility_profile()
  sdl.mote_sdl_set_hint("LOVE_GRAPHICS_USE_GL2", "1")
end

--- LÖVE 12 prefers Vulkan or Metal.
---@return string? complaint nil if it draws with OpenGL or OpenGL ES, or has no window yet
function context.wrong_renderer()
  local name = love.graphics and love.graphics.isActive() and love.graphics.getRendererInfo()
  if not name or name:find("^OpenGL") then return nil end
  local advice = 'add t.graphics.renderers = { "opengl" } to love.conf'
  return ("mote needs OpenGL, but LÖVE is drawing with %s: %s"):format(name, advice)
end

--- `love.window.setMode` makes a new window and context, which may have the old ones' addresses, but not this number.
---@return integer? id nil if there is no window
function context.identity()
  local window = sdl.mote_sdl_current_window()
  return window ~= nil and sdl.mote_sdl_window_id(window) or nil
end

---@return integer width in pixels
---@return integer height
function context.size()
  local _, _, width, height = ask(GL_VIEWPORT)
  return width, height
end

--- In pixels, from OpenGL's first row.
---@return integer x
---@return integer y
---@return integer width
---@return integer height
function context.scissor()
  return ask(GL_SCISSOR_BOX)
end

local GL_ACTIVE_TEXTURE, GL_TEXTURE0, GL_TEXTURE_BINDING_2D = 0x84E0, 0x84C0, 0x8069
local GL_TEXTURE_2D, GL_TEXTURE_WRAP_S = 0x0DE1, 0x2802

--- The 2D texture that is bound to the first unit.
---@return integer name
---@return integer wrap
function context.first_texture()
  local activate = ffi.cast("void (*)(uint32_t)", context.loader("glActiveTexture"))
  local get_parameter = ffi.cast("void (*)(uint32_t, uint32_t, int *)", context.loader("glGetTexParameteriv"))
  local active = ask(GL_ACTIVE_TEXTURE)
  activate(GL_TEXTURE0)
  local name = ask(GL_TEXTURE_BINDING_2D)
  get_parameter(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, answer)
  activate(active)
  return name, answer[0]
end

return context
