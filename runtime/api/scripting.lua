--- What hooks, tasks, listeners and mods work with. classes.lua says what each field means.

---@type mote.api.Class[]
return {
  {
    name = "mote.playing_scene",
    type = "mote.Scene",
    extends = "mote.Grade",
    help = "A scene that is playing. It may set `bloom`, `exposure` and `tone_map`, for the host to apply.",
    properties = {
      { name = "world", type = "mote.World" },
      { name = "state", type = "table", help = "A table for the script's own use, which survives a reload." },
      { name = "camera", type = "mote.Camera" },
      { name = "width", type = "integer" },
      { name = "height", type = "integer" },
    },
    methods = {
      {
        name = "key_down",
        arguments = { "key: string" },
        returns = "boolean",
        help = 'Returns whether a key is held. Keys have SDL\'s names, such as `"a"`, `"space"` and `"left"`.',
      },
      {
        name = "task",
        arguments = { "f: fun(scene: mote.Scene, ...)", "..." },
        returns = "mote.Task",
        help = "Runs `f` as a [task](guide.md#hooks-and-tasks): a coroutine in which `mote.wait` sleeps.",
      },
      {
        name = "send_key",
        arguments = { "key: string", "down: boolean" },
        help = "The host calls this to pass on a key's press or release.",
      },
      {
        name = "send_mouse",
        arguments = { "event: mote.MouseInput" },
        help = "The host calls this to pass on a move, a click or a turn of the wheel.",
      },
      { name = "destroy", help = "Ends its hooks and tasks, and what its `on_start` made." },
    },
  },
  {
    name = "mote.task",
    type = "mote.Task",
    help = "A coroutine that runs on its owner's time.",
    methods = {
      { name = "cancel", mods = "any", help = "Ends the task." },
    },
  },
  {
    name = "mote.listener",
    type = "mote.Listener",
    help = "A function that hears events.",
    methods = {
      { name = "cancel", mods = "any", c = { "mote_cancel_listener" }, help = "Stops listening." },
    },
  },
  {
    name = "mote.event",
    type = "mote.Event",
    help = "What a particle sent, two updates ago.",
    properties = {
      { name = "name", type = "string", mods = true },
      { name = "fx", type = "mote.Instance", mods = true },
      { name = "id", type = "integer", mods = true, help = "The particle's id." },
      { name = "position", type = "mote.Vector", mods = true, help = "In world space." },
      { name = "velocity", type = "mote.Vector", mods = true },
      {
        name = "normal",
        type = "mote.Vector",
        mods = true,
        help = "The surface's normal in a collision, and otherwise zero.",
      },
      { name = "value", type = "number", mods = true },
    },
  },
  {
    name = "mote.loaded_mod",
    type = "mote.Mod",
    help = "What a mod's hooks are given.",
    properties = {
      { name = "name", type = "string", mods = true },
      { name = "version", type = "string", mods = true },
      { name = "state", type = "table", help = "A table in the mod's own Lua state, which survives a reload." },
      { name = "world", type = "mote.ModWorld", mods = true },
      {
        name = "settings",
        type = "table<string, any>",
        mods = true,
        help = "A copy of its settings: the defaults, with those that the game has overridden.",
      },
    },
    methods = {
      {
        name = "replace",
        arguments = { "effect: string", "file: string" },
        mods = "own",
        help = 'Gives the game this file for a name such as `"base:fire"`. The last mod to load wins, and `mods()` '
          .. "lists the conflict for both.",
      },
      {
        name = "patch",
        arguments = { "effect: string", "edit: fun(def: mote.EffectDraft)" },
        mods = "own",
        help = "Calls `edit(def)` on a copy of the table that the effect's script wrote. Patches apply in the order "
          .. "of loading, on top of any replacement.",
      },
      {
        name = "has",
        arguments = { "name: string" },
        returns = "boolean",
        mods = "own",
        help = "Returns whether another mod is on, at any version that `optional` asks for.",
      },
      {
        name = "send",
        arguments = { "name: string", "data?: table" },
        mods = "own",
        help = "Sends a message to the game's listeners, and to those of other mods.",
      },
      {
        name = "task",
        arguments = { "f: fun(mod: mote.Mod, ...)", "..." },
        returns = "mote.Task",
        mods = "own",
        help = "Runs `f` as a [task](guide.md#hooks-and-tasks): a coroutine in which `mote.wait` sleeps.",
      },
    },
  },
  {
    name = "mote.field",
    type = "mote.Field",
    help = "A grid of numbers or vectors, whose outermost cells lie at 0 and 1.",
    properties = {
      { name = "resolution", type = "integer[]", mods = true },
      { name = "holds", type = '"numbers"|"vectors"', mods = true },
      {
        name = "bounds",
        type = "{ min: mote.Vector, max: mote.Vector }?",
        mods = true,
        help = "The bounds that its .fga states.",
      },
    },
    methods = {
      {
        name = "sample",
        arguments = { "u: number|mote.VectorLike", "v?: number", "w?: number" },
        returns = "any",
        mods = "any",
        help = "Returns a number or a `vec3`, interpolated linearly, on the GPU too. It takes one vector or its "
          .. "numbers. Past 0 and 1, it returns the value at the edge.",
      },
      {
        name = "get",
        arguments = { "i: integer", "j: integer", "k?: integer" },
        returns = "any",
        mods = "any",
        help = "Returns one cell, counted from 0. In 2D, `k` may be left out.",
      },
      {
        name = "set",
        arguments = { "i: integer", "j: integer", "k: number|mote.VectorLike", "value?: number|mote.VectorLike" },
        mods = "any",
        help = "Changes one cell, for living particles too. In 2D, `k` may be left out.",
      },
    },
  },
}
