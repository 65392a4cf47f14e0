---@meta
--- The methods of surroundings.c, for the type checker. This file is never run.

---@class mote.core.World
---@field surrounding fun(self, is_collider: boolean, reads_depth: boolean?, node: integer?): integer
---@field surrounding_set fun(self, surrounding: integer, values: string)
---@field surrounding_attach fun(self, surrounding: integer, node: integer?)
---@field surrounding_destroy fun(self, surrounding: integer)
