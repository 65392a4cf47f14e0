--- Sets up the Lua state of a page. It returns the function that answers JavaScript's messages.
local set_globals = require("bindings.web.lua.globals")

--- What bindings/web/native gives.
---@class mote.web.Native
---@field call_page fun(message: string)
---@field calendar_seconds fun(): integer
---@field present fun(world: mote.core.World, target: mote.core.Target, post_process: mote.PostProcess)

---@param native mote.web.Native
---@param open_mote fun(): mote
---@param loaded table<string, any> Lua's libraries
---@return fun(message: string): string
return function(native, open_mote, loaded)
  set_globals(native, loaded)
  loaded.mote = open_mote()
  return require("bindings.web.lua.bridge")(native)
end
