---@meta
--- What runtime/script/mods/sandbox/sandbox.c adds to the core, for the type checker. This file is never run.

---@class mote.core
---@field sandbox fun(port: table, bytes: number): mote.core.Sandbox

--- The first three give true and their results, or else false, a message, whether it is fatal, a file and a line.
---@class mote.core.Sandbox
---@field start fun(self, start: string, modules: table<string, string>): boolean, any
---@field call fun(self, f: function, ...): boolean, any
---@field replicate fun(self, f: function): boolean, any
---@field allow fun(self, seconds: number): had: number
---@field callers fun(self, most: integer): file: string?, line: integer?
---@field sweep fun(self, collect?: boolean): references: integer
---@field release fun(self, reference: integer)
---@field usage fun(self): bytes: integer, references: integer, parcel_bytes: integer
---@field close fun(self)
