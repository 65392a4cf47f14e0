---@meta
--- The methods that runtime/script/native/light.c adds to a world, for the type checker. This file is never run.

--- A light's handle is a node's.
---@class mote.core.World
---@field light fun(self, parent: integer?, placement: table, settings: mote.LightSettings): integer
---@field light_set fun(self, light: integer, settings: mote.LightSettings)
---@field light_destroy fun(self, light: integer)
