--- The world. classes.lua says what each field means.

---@type mote.api.Class[]
return {
  {
    name = "mote.world",
    type = "mote.World",
    mod_type = "mote.ModWorld",
    help = "The instances, nodes and scenes that share a clock and are drawn together.",
    methods = {
      {
        name = "spawn",
        arguments = { "effect: string|mote.Effect", "options?: mote.SpawnOptions" },
        returns = "mote.Instance",
        mods = "any",
        help = 'Plays an effect, a path, or a mounted name such as `"mote:campfire"`. The options are `name`, '
          .. "`position`, `rotation`, `scale`, `node`, `nodes`, `seed`, `params`, [`group`](groups.md), "
          .. "[`on_node_end`](groups.md#when-a-node-ends) and `once`. `once` destroys the "
          .. "instance when it [finishes](guide.md#hooks-and-tasks), with all that its hooks made.",
      },
      {
        name = "play",
        arguments = { "scene: string|mote.SceneDefinition", "options?: mote.PlayOptions" },
        returns = "mote.Scene",
        help = "Starts a [scene](api.md#scene), which `update` then drives. The options are `width` and `height`.",
      },
      {
        name = "preload",
        arguments = { "source: string|mote.Effect|mote.SceneDefinition", "options?: mote.PreloadOptions" },
        returns = '"effect"|"scene"|nil',
        mods = "any",
        help = 'Loads and compiles now, so that a spawn does not hitch, and returns `"effect"` or `"scene"`. With '
          .. "`wait = false` it returns nil at once, and [each update does a little of the work](api.md#loading).",
      },
      {
        name = "loading",
        returns = "integer",
        mods = "any",
        c = { "mote_get_loading_count" },
        help = "Returns how many of the effects and scenes that were preloaded with `wait = false` are not ready.",
      },
      {
        name = "unload",
        arguments = { "source: string|mote.Effect|mote.SceneDefinition" },
        returns = "boolean",
        help = "[Frees an effect](levels.md#unloading) or a scene, preloaded or not, and returns true. While it has an "
          .. "instance, it returns false and changes nothing.",
      },
      {
        name = "clear",
        help = "[Ends a level](levels.md#ending-a-level): every instance, node, prop, light, force and collider of the "
          .. "game's. Scenes and mods go on.",
      },
      {
        name = "node",
        arguments = { "options?: mote.NodeOptions" },
        returns = "mote.Node",
        mods = "any",
        help = "Makes a [node](api.md#node). The options are `name`, `parent`, `position`, `rotation` and `scale`.",
      },
      {
        name = "prop",
        arguments = { "options: mote.PropOptions" },
        returns = "mote.Prop",
        mods = "any",
        help = "Makes a [prop](props.md): an opaque solid, which hides particles and feeds the depth collider.",
      },
      {
        name = "light",
        arguments = { "options: mote.LightOptions" },
        returns = "mote.Light",
        mods = "any",
        help = "Makes a [light](light.md), which lights props and the emitters that are `lit`.",
      },
      {
        name = "add_force",
        arguments = { "force: mote.Force", "options?: mote.SurroundingOptions" },
        returns = "mote.Surrounding",
        mods = "any",
        help = "Adds a `mote.force` that acts on [all stored particles](api.md#a-worlds-forces-and-colliders). The "
          .. "options are `name` and `node`.",
      },
      {
        name = "add_collider",
        arguments = { "collider: mote.Collider", "options?: mote.SurroundingOptions" },
        returns = "mote.Surrounding",
        mods = "any",
        help = "Adds a `mote.collider` in the same way as `add_force`.",
      },
      {
        name = "find",
        arguments = { "name: string" },
        returns = "mote.Instance|any",
        mods = "any",
        help = "Returns the oldest instance of that name, or else the oldest node, prop, light, force or collider, "
          .. "or nil.",
      },
      { name = "instances", returns = "mote.Instance[]", mods = "any", help = "Returns all instances, oldest first." },
      {
        name = "update",
        arguments = { "dt: number" },
        c = { "mote_update" },
        help = "Simulates `dt` seconds, up to `max_dt`.",
      },
      {
        name = "advance",
        arguments = { "seconds: number" },
        c = { "mote_advance" },
        help = "Simulates all of `seconds`, and calls hooks 60 times a second.",
      },
      {
        name = "draw",
        arguments = { "camera: mote.AnyCamera", "target?: mote.Target|mote.Framebuffer", "options?: mote.DrawOptions" },
        help = "Draws into a `mote.target` or a `mote.framebuffer`, or with neither, into the bound framebuffer. It "
          .. "never moves time. The options are [`resolution`](looks.md#reduced-resolution), and "
          .. "[`groups` and `layers`](groups.md#drawing).",
      },
      {
        name = "capture",
        arguments = { "options?: mote.CaptureOptions" },
        returns = "mote.Image",
        help = "Draws into a new image. The options are `width`, `height`, `camera`, `background`, `bloom`, "
          .. "`exposure`, `tone_map`, `resolution`, `groups`, `layers` and `blend_space`. By default it is 640x360, "
          .. "on opaque black, with no [bloom or tone map](pictures.md).",
      },
      {
        name = "set_force",
        arguments = { "force: mote.VectorLike" },
        c = { "mote_set_world_force" },
        help = "Sets a force in world axes. It is divided by each particle's mass.",
      },
      {
        name = "set_fog",
        arguments = { "fog?: mote.FogOptions" },
        help = "Sets the [fog](host-gl.md#fog) of later draws: `{ color, density }`, or `{ color, from, to }`. With nil, "
          .. "there is none.",
      },
      {
        name = "set_texture",
        arguments = { "name: string", "gl_name?: integer", "options?: mote.TextureOptions" },
        help = 'Lets effects use a [texture of the game\'s](host-gl.md#the-games-textures) as `"host:name"`. The options '
          .. "are `encoding`, `flip`, `premultiplied` and `live`.",
      },
      {
        name = "set_gravity",
        arguments = { "gravity: mote.VectorLike" },
        c = { "mote_set_world_gravity" },
        help = "Sets an acceleration in world axes, which is zero at first. Mass does not affect it.",
      },
      {
        name = "set_time_scale",
        arguments = { "scale: number" },
        c = { "mote_set_world_time_scale" },
        help = "Multiplies the time that each update simulates.",
      },
      {
        name = "add_group",
        arguments = { "name: string" },
        help = "Makes a [group](groups.md) that nothing has been spawned in yet, unless it exists.",
      },
      {
        name = "set_group",
        arguments = { "name: string", "settings: mote.GroupSettings" },
        help = "Sets whether a [group](groups.md#pausing) is `paused`, and its `time_scale`.",
      },
      {
        name = "set_quality",
        arguments = { "quality: number" },
        c = { "mote_set_world_quality" },
        help = "Scales rates and bursts by a number from 0 to 1. It leaves alone the emitters that are "
          .. "[`essential`](budgets.md#quality) or lead to events, "
          .. "and keeps a burst of one.",
      },
      { name = "pause", help = "Stops time. A scene's `on_update` still runs, with a `dt` of 0." },
      { name = "resume", help = "Ends a pause." },
      {
        name = "on",
        arguments = { "name: string", "listener: fun(e: mote.Event|table, mod_name?: string)" },
        returns = "mote.Listener",
        mods = "any",
        help = "Calls `listener(e)` for each [event](children.md#events) of that name, from any instance. What a mod "
          .. "sends arrives as `listener(data, mod_name)`, by the end of the call that ran the mod. Returns an "
          .. "object that has `cancel()`.",
      },
      { name = "reload", returns = "integer", help = "Applies saved changes, and returns the number of files." },
      {
        name = "errors",
        returns = "mote.Error[]",
        help = "Returns the errors that have not been mended, each as `{ file, line, message }`.",
      },
      {
        name = "stats",
        returns = "mote.Stats",
        help = "Returns `particles`, `instances`, `gpu_bytes`, `gl_objects` and `gpu_ms`; the `dispatches` and "
          .. "`draws` of the last update and [its frame's draws](groups.md#drawing); the `visible_instances` of the "
          .. "last draw; and totals of `dropped` births, `dropped_events`, "
          .. "`shader_compiles`, and the `shader_cache_hits` among those. It never waits, so counts may be two "
          .. "updates old.",
      },
      {
        name = "profile",
        arguments = { "options?: mote.ProfileOptions" },
        returns = "mote.Profile",
        help = "Returns the [particles, memory and time](levels.md#what-each-effect-costs) of each effect and mod. It "
          .. "never waits.",
      },
      {
        name = "particle_lights",
        arguments = { "options?: mote.ParticleLightOptions" },
        returns = "mote.ParticleLight[]",
        help = "Returns the [lights that particles gave](light.md#particle-lights) two updates ago, the brightest first. "
          .. "Each has a `position`, a `color`, an `intensity` and a `range`. It never waits.",
      },
      {
        name = "device",
        returns = "mote.Device",
        help = "Returns the GPU's `renderer`, `backend`, `software`, `memory` and `splat_limit`.",
      },
      { name = "save", returns = "string", help = "Returns a [snapshot](snapshots.md) of all that the world holds." },
      {
        name = "restore",
        arguments = { "bytes: string" },
        help = "Replaces all that the world holds with a snapshot, or else raises and changes nothing.",
      },
      {
        name = "mount",
        arguments = { "name: string", "folder: string" },
        c = { "mote_mount" },
        help = 'Makes `"name:fire"` mean `fire.lua` in that folder, or in its `effects/`, wherever an effect or a '
          .. 'scene is named. `"name:fire.png"` names a texture, a mesh or a field in the same way. '
          .. "The stock effects are mounted as `mote`. [Mods](modding.md) can edit only what has "
          .. "such a name. They can have any Lua file there run as an effect, so mount no other scripts.",
      },
      {
        name = "load_mods",
        arguments = { "folder: string", "budget?: mote.Budget" },
        returns = "mote.ModStatus[]",
        help = "Loads each new mod in it, from a folder or a zip, and returns `mods()`.",
      },
      {
        name = "mods",
        returns = "mote.ModStatus[]",
        help = "Returns `{ name, version, author, description, settings, enabled, error, traceback, conflicts }` for "
          .. "each mod, in the order of loading. `error` is text, with the file and the line.",
      },
      {
        name = "set_mod_settings",
        arguments = { "name: string", "settings: table<string, any>" },
        help = "Overrides some of a mod's [settings](modding.md#settings), before or after it is loaded.",
      },
      {
        name = "effects",
        returns = "string[]",
        mods = "any",
        help = 'Returns the names of the effects that mods can patch, such as `"base:fire"`, in order.',
      },
      {
        name = "load_mod",
        arguments = { "name: string" },
        c = { "mote_load_mod" },
        help = "Loads afresh a mod that is off. `on_error` cannot retry one that has just failed to load.",
      },
      {
        name = "unload_mod",
        arguments = { "name: string" },
        c = { "mote_unload_mod" },
        help = "Turns a mod off, and undoes its edits.",
      },
      {
        name = "signal",
        arguments = { "name: string", "data?: table" },
        c = { "mote_signal" },
        help = "Calls each mod's `on_signal` with a copy of the data.",
      },
      { name = "sync", c = { "mote_sync" }, help = "Waits for the GPU, after which `stats()` is exact." },
      { name = "destroy", help = "Frees everything." },
    },
  },
}
