---@meta
--- What guest.c gives to this folder, for the type checker. This file is never run.

---@class mote.guest.Privileged
---@field proxy fun(): function one that calls the host
---@field compile fun(text: string, name: string, environment: any): function?, string?
---@field blame fun(thread: thread)
---@field let_pause fun(thread: thread?): has_paused: boolean
local privileged = {}

return privileged
