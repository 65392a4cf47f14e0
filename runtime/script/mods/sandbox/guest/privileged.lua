---@meta
--- What guest.c gives to this folder, for the type checker. This file is never run.

---@class mote.guest.Powers
---@field stand_in fun(): function one that calls the host
---@field compile fun(text: string, name: string, environment: any): function?, string?
---@field blame fun(thread: thread)
local powers = {}

return powers
