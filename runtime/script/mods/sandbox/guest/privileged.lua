---@meta
--- What guest.c and start.lua give to this folder, for the type checker. This file is never run.

---@class mote.guest.Privileged
---@field proxy fun(): function one that calls the host
---@field compile fun(text: string, name: string, environment: any): function?, string?
---@field blame fun(thread: thread)
---@field let_pause fun(thread: thread?): has_paused: boolean
---@field load_bytecode function Lua's own `load`
---@field require_later fun(name: string, modules: table<string, string>): any
---@field dump fun(f: function): string
---@field call_site fun(thread: thread, level: integer): integer, integer
---@field random_state fun(random: function, state?: string): string reads the state of `math.random`, or replaces it
local privileged = {}

return privileged
