--- Instances and their emitters. classes.lua says what each field means.
local transform = require("runtime.api.transform")

---@type mote.api.Class[]
return {
  {
    name = "mote.instance",
    type = "mote.Instance",
    extends = "mote.Movable",
    help = "One playing copy of an effect. It lives on when its handle is collected.",
    properties = {
      { name = "name", type = "string?", mods = true },
      { name = "world", type = "mote.World", mods = true },
      { name = "state", type = "table", help = "A table for the script's own use, which survives a reload." },
    },
    methods = transform.methods("instance", {
      {
        name = "emitter",
        arguments = { "which: string|integer" },
        returns = "mote.Emitter",
        mods = "any",
        c = { "mote_find_emitter" },
        help = "Returns an emitter by name, or by index from 1. The handle follows its emitter through reloads.",
      },
      {
        name = "emitters",
        returns = "mote.Emitter[]",
        mods = "any",
        help = "Returns all of its emitters, in the order that they are drawn.",
      },
      {
        name = "effect",
        arguments = { "name: string" },
        returns = "mote.Instance?",
        mods = "any",
        help = "Returns the [nested effect](nested-effects.md) of that name, or nil. Of several, it returns the newest.",
      },
      {
        name = "effects",
        returns = "mote.Instance[]",
        mods = "any",
        help = "Returns the instances that are nested directly in it, oldest first.",
      },
      {
        name = "owner",
        returns = "mote.Instance?",
        mods = "any",
        help = "Returns the instance that it is nested in, or nil.",
      },
      {
        name = "spawn",
        arguments = { "effect: string|mote.Effect", "options?: mote.NestedSpawnOptions" },
        returns = "mote.Instance",
        mods = "own",
        help = "Plays an effect, or the entry of that name in its `effects`, [as a part of it]"
          .. "(nested-effects.md#spawning-from-a-hook). That ends when it finishes, unless `once` is false.",
      },
      {
        name = "set",
        arguments = { "param: string", "value: mote.ParamValue" },
        mods = "own",
        help = "Sets a param, which must be finite.",
      },
      {
        name = "get",
        arguments = { "param: string" },
        returns = "any",
        mods = "any",
        help = "Returns a param: a number, a vector or a colour. Three numbers read back as a `vec3`.",
      },
      {
        name = "attach",
        arguments = { "node?: mote.Node" },
        mods = "own",
        c = { "mote_attach_instance" },
        help = "Makes it follow a node, under which it keeps its offset. With nil, it stays where it is.",
      },
      {
        name = "bind",
        arguments = { "name: string", "node?: mote.Node" },
        mods = "own",
        c = { "mote_bind_node" },
        help = "Sets the node for the forces and colliders that say `node = name`, and for `env.nodes`. Those that "
          .. "are unbound follow the emitter.",
      },
      {
        name = "bind_mesh",
        arguments = { "name: string", "mesh?: mote.Mesh" },
        mods = "own",
        help = "Sets the [mesh](meshes.md#binding-a-mesh) for the shapes that say `mesh = name`. With none, they give "
          .. "no births.",
      },
      { name = "position", returns = "mote.Vector", mods = "any", help = "Returns its position in world space." },
      { name = "time", returns = "number", mods = "any", help = "Returns the seconds that it has played." },
      {
        name = "set_visible",
        arguments = { "visible: boolean" },
        mods = "own",
        c = { "mote_set_instance_visible" },
        help = "Shows or hides it. A hidden instance is still simulated.",
      },
      {
        name = "set_tint",
        arguments = { "color?: mote.ColorLike" },
        mods = "own",
        help = "[Multiplies the colours](looks.md#tint) of its particles, and of the effects in it. Nil takes that away.",
      },
      {
        name = "set_time_scale",
        arguments = { "scale: number" },
        mods = "own",
        c = { "mote_set_instance_time_scale" },
        help = "Multiplies the time that each update simulates for it.",
      },
      { name = "pause", mods = "own", help = "Stops its time." },
      { name = "resume", mods = "own", help = "Ends a pause." },
      {
        name = "stop",
        mods = "own",
        c = { "mote_stop_instance" },
        help = "Ends its rates and bursts. The living finish their lives. `set_active(true)` starts an emitter "
          .. "again, and so does `set_rate` once the instance has finished.",
      },
      {
        name = "restart",
        mods = "own",
        c = { "mote_restart_instance" },
        help = "Clears its particles, and runs `on_start`.",
      },
      {
        name = "seek",
        arguments = { "time: number" },
        c = { "mote_seek_instance" },
        help = "Clears its particles, and replays to that time in [steps](api.md#steps), without hooks. Tasks keep "
          .. "the waits that they had left.",
      },
      {
        name = "finished",
        returns = "boolean",
        mods = "any",
        help = "Returns whether nothing is alive or still to be born. Where lifetimes vary, that may be up to three "
          .. "updates late. A finished instance holds no GPU memory, and whatever causes a birth wakes it.",
      },
      {
        name = "on",
        arguments = { "name: string", "listener: fun(e: mote.Event)" },
        returns = "mote.Listener",
        mods = "any",
        help = "Calls `listener(e)` for each event of that name that its particles or its nested effects send.",
      },
      {
        name = "task",
        arguments = { "f: fun(fx: mote.Instance, ...)", "..." },
        returns = "mote.Task",
        mods = "own",
        help = "Runs `f` as a [task](guide.md#hooks-and-tasks): a coroutine in which `mote.wait` sleeps.",
      },
      {
        name = "destroy",
        mods = "own",
        c = { "mote_destroy_instance" },
        help = "Ends it, with its tasks, its listeners and what its `on_start` made. The world's listeners still "
          .. "hear what it has sent. An instance lives on when its handle is collected.",
      },
    }),
  },
  {
    name = "mote.emitter",
    type = "mote.Emitter",
    help = "One emitter of one instance. The handle follows it through reloads.",
    properties = {
      { name = "name", type = "string?", mods = true },
    },
    methods = {
      {
        name = "emit",
        arguments = { "count: number", "options?: mote.EmitOptions" },
        mods = "own",
        help = "Gives birth at the start of the next update, with the place and the params that the emitter had at "
          .. "the call. Fractions add up. The options are in world space: `position` replaces the emitter's, and "
          .. "`velocity` is added. `color`, `size` and `attributes` [replace the emitter's](guide.md#data-for-each-emit).",
      },
      {
        name = "set_active",
        arguments = { "active: boolean" },
        mods = "own",
        c = { "mote_set_emitter_active" },
        help = "Overrides the definition's `active`, through reloads too.",
      },
      {
        name = "set_rate",
        arguments = { "rate: number" },
        mods = "own",
        c = { "mote_set_emitter_rate" },
        help = "Overrides the definition's `rate`, in births a second, through reloads too.",
      },
      {
        name = "set_force",
        arguments = { "force: mote.VectorLike" },
        mods = "own",
        c = { "mote_set_emitter_force" },
        help = "Sets a force in world axes, which adds to the world's.",
      },
      {
        name = "attach",
        arguments = { "node?: mote.Node" },
        mods = "own",
        c = { "mote_attach_emitter" },
        help = "Makes it follow a node of its own. With nil, it follows its instance again.",
      },
      {
        name = "count",
        returns = "integer",
        mods = "any",
        c = { "mote_count_particles" },
        help = "Returns the number of living particles. It waits for the GPU.",
      },
      {
        name = "particles",
        arguments = { "most?: number" },
        returns = "mote.ParticleState[]",
        help = "Returns the living in order of `id`, as `{ id, position, velocity, age, lifetime }` in world space, "
          .. "with their attributes. With `most`, it returns a sample of about that many. It waits for the GPU.",
      },
    },
  },
}
