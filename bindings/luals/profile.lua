---@meta _
--- The tables that `world:profile` takes and gives.

---@class mote.ProfileOptions
---@field gpu? boolean Whether effects take turns to be timed on the GPU. Default: `true`.

---@class mote.Cost
---@field name string
---@field instances integer
---@field particles integer
---@field gpu_bytes integer
---@field script_ms number In Lua, for each update since the last profile.
---@field gpu_ms? number In an update and its draws. Nil until it has been timed.

---@class mote.EffectCost: mote.Cost
---@field mod? string The mod whose budget it comes out of.

---@class mote.ModCost: mote.Cost
---@field lua_bytes integer

---@class mote.Profile
---@field effects mote.EffectCost[] Those that are loaded, in order of loading.
---@field mods mote.ModCost[] In the order of `world:mods()`.
