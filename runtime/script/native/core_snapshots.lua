---@meta
--- The calls of snapshot.c, for the type checker. This file is never run.

---@alias mote.core.GroupShape { instances: integer, columns: integer, stateless: boolean }

---@class mote.core
---@field check_part fun(kind: "world"|"node"|"instance"|"event", bytes: string): wrong: string?
---@field check_group fun(bytes: string, shape: mote.core.GroupShape): wrong: string?, gpu_bytes: number
---@field checksum fun(bytes: string, skipped: integer): integer

---@class mote.core.World
---@field node_address fun(self, node_or_instance: integer): lightuserdata
---@field emitter_address fun(self, instance: integer, emitter: integer): lightuserdata?
---@field surrounding_address fun(self, surrounding: integer): lightuserdata
---@field list_effects fun(self): integer[]
---@field list_free_rows fun(self, effect: integer): integer[]
---@field save_world fun(self): string
---@field save_node fun(self, node: lightuserdata): bytes: string, parent: lightuserdata?
---@field save_instance fun(self, instance: integer): bytes: string, row: integer
---@field save_group fun(self, effect: integer, emitter: integer): string
---@field save_event fun(self, index: integer): bytes: string?, instance: integer
---@field restore_world fun(self, bytes: string)
---@field restore_node fun(self, node: lightuserdata?, bytes: string)
---@field restore_rows fun(self, effect: integer, order: integer[])
---@field restore_instance fun(self, instance: integer, bytes: string, owes_finish: boolean?)
---@field restore_group fun(self, effect: integer, emitter: integer, bytes: string, shape: mote.core.GroupShape)
---@field restore_event fun(self, instance: integer, bytes: string)
