---@meta _
--- Mods, as they and the game see them.

---@class mote.ModDefinition

---@class mote.ModFields
---@field name string `"name:fire"` is then its `effects/fire.lua`.
---@field version? string Such as `"1.2"`.
---@field depends? string[] Each is `"name"` or `"name >= 1.2"`. It loads after them.
---@field optional? string[] The same, but it loads without them too. `mod:has(name)` tells which are on.
---@field author? string
---@field description? string
---@field settings? table<string, any> Defaults, which the game may override. Hooks read them as `mod.settings`.
---@field on_unload? fun(mod: mote.Mod) # Before it is turned off, unless it has failed.
---@field on_load? fun(mod: mote.Mod) # When it is loaded or saved, and after a restore. What the last run made is ended.
---@field on_signal? fun(mod: mote.Mod, name: string, data: table) # For each `world:signal`.
---@field on_update? fun(mod: mote.Mod, dt: number) # Before each update.

--- A copy of the table that an effect's script wrote. A field that the script left out is nil.
---@class mote.EffectDraft: mote.EffectFields
---@field emitters mote.EmitterFields[]
---@field effects mote.NestedEffect[]
---@field params table<string, mote.ParamValue>
---@field effect fun(self: mote.EffectDraft, which: string|integer): mote.NestedEffect # By name, or by index from 1.
---@field emitter fun(self: mote.EffectDraft, which: string|integer): mote.EmitterFields # By name, or by index from 1.

---@class mote.ModStatus
---@field name string
---@field version string
---@field author string?
---@field description string?
---@field settings table<string, any>? Its defaults, with those that the game has overridden.
---@field enabled boolean
---@field error string? With the file and the line.
---@field traceback string? The mod's own calls that led to the error.
---@field conflicts string[]

--- For each mod. `math.huge` lifts a limit.
---@class mote.Budget
---@field time? number CPU seconds for an update, or for an answer to the game. Default: `0.02`.
---@field total_time? number CPU seconds in an update, for all of the world's mods together. Default: `0.008`.
---@field load_time? number CPU seconds for each run of a script, a patch or `on_load`. Default: `0.5`.
---@field memory? number Bytes of Lua. Default: 16 MiB.
---@field instances? number Default: `1000`.
---@field particles? number Default: `1000000`.
---@field gpu_memory? number Bytes. Default: 256 MiB.
---@field zip_size? number Bytes that its zip may unpack to. Default: 64 MiB.
