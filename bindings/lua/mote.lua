---@meta mote
--- Leads the type checker from `require "mote"` to the API. This file is never run.
return require("runtime.script.module")
