---@meta
--- The C half of fields and meshes, for the type checker. This file is never run.

---@class mote.core
---@field read_resource fun(form: mote.ResourceForm, bytes: string): mote.core.Resource?, reason: string, line: integer
---@field grid fun(columns: integer, rows: integer, layers: integer, of_vectors: boolean): mote.core.Resource?, string

--- With no place, `arena_put` takes a new one.
---@class mote.core.World
---@field arena_put fun(self, place: integer?, resource: mote.core.Resource): place: integer?, reason: string
---@field arena_send_edits fun(self, place: integer, resource: mote.core.Resource)
---@field arena_remove fun(self, place: integer)

--- Cells are numbered from 0. `fill` is given the first cell's value, and gives back any value that it cannot hold.
---@class mote.core.Resource
---@field copy fun(self): mote.core.Resource?, string
---@field size fun(self): integer, integer, integer
---@field bounds fun(self): number, number, number, number, number, number
---@field get fun(self, cell: integer): number, number?, number?
---@field fill fun(self, f: function, x: any, y: any, z: any): bad_cell: string?, x: any, y: any, z: any
---@field set fun(self, cell: integer, ...: any): stored: boolean
---@field pack fun(self): string
---@field unpack fun(self, bytes: string): whole: boolean
---@field sample fun(self, u: number, v: number, w: number): number, number?, number?
