--- Nodes, props, lights, and a world's forces and colliders. classes.lua says what each field means.
local transform = require("runtime.api.transform")

---@type mote.api.Class[]
return {
  transform.CLASS,
  {
    name = "mote.node",
    type = "mote.Node",
    extends = "mote.Movable",
    help = "A transform in a hierarchy.",
    properties = {
      { name = "name", type = "string?", mods = true },
    },
    methods = transform.methods("node", {
      {
        name = "set_parent",
        arguments = { "parent?: mote.Node" },
        mods = "own",
        c = { "mote_attach_node" },
        help = "Gives it a parent, under which it keeps its offset. With nil, it stays where it is.",
      },
      {
        name = "world_position",
        returns = "mote.Vector",
        mods = "any",
        c = { "mote_get_node_world_position" },
        help = "Returns its position in world space.",
      },
      {
        name = "world_rotation",
        returns = "mote.Rotation",
        mods = "any",
        help = "Returns its rotation in world space, without any scale.",
      },
      {
        name = "destroy",
        mods = "own",
        c = { "mote_destroy_node" },
        help = "Ends it. What is attached to it stays where it is.",
      },
    }),
  },
  {
    name = "mote.prop",
    type = "mote.Prop",
    extends = "mote.Movable",
    help = "An opaque solid.",
    properties = {
      { name = "name", type = "string?", mods = true },
    },
    methods = transform.methods(nil, {
      {
        name = "attach",
        arguments = { "node?: mote.Node" },
        mods = "own",
        help = "Makes it follow a node, under which it keeps its offset. With nil, it stays where it is.",
      },
      { name = "world_position", returns = "mote.Vector", mods = "any", help = "Returns its position in world space." },
      {
        name = "set_color",
        arguments = { "color: mote.ColorLike" },
        mods = "own",
        help = "Sets its colour. Alpha has no effect.",
      },
      {
        name = "set_visible",
        arguments = { "visible: boolean" },
        mods = "own",
        help = "Shows or hides it. A hidden prop is not in the depth buffer either.",
      },
      { name = "destroy", mods = "own", help = "Ends it. A reload also ends the props that `on_start` made." },
    }),
  },
  {
    name = "mote.light",
    type = "mote.Light",
    extends = "mote.Movable",
    help = "An ambient, directional, point or spot light.",
    properties = {
      { name = "name", type = "string?", mods = true },
    },
    methods = transform.methods(nil, {
      {
        name = "set",
        arguments = { "changes: mote.LightSettings" },
        mods = "own",
        c = { "mote_set_light" },
        help = "Changes any fields but `kind`, `name` and `node`. If one is refused, none changes.",
      },
      {
        name = "attach",
        arguments = { "node?: mote.Node" },
        mods = "own",
        c = { "mote_attach_light" },
        help = "Makes it follow a node, under which it keeps its offset. With nil, it stays where it is.",
      },
      { name = "world_position", returns = "mote.Vector", mods = "any", help = "Returns its position in world space." },
      {
        name = "set_visible",
        arguments = { "visible: boolean" },
        mods = "own",
        c = { "mote_set_light_visible" },
        help = "Switches it on or off. A light that is off still counts toward the limits, and keeps the default "
          .. "light away.",
      },
      {
        name = "destroy",
        mods = "own",
        c = { "mote_destroy_light" },
        help = "Ends it. A light also ends with the `on_start` that made it.",
      },
    }),
  },
  {
    name = "mote.surrounding",
    type = "mote.Surrounding",
    help = "One of a world's own forces or colliders.",
    properties = {
      { name = "name", type = "string?", mods = true },
    },
    methods = {
      {
        name = "set",
        arguments = { "changes: table<string, any>" },
        mods = "own",
        c = { "mote_set_force", "mote_set_collider" },
        help = "Changes those fields, and keeps the rest. A new `position` is a jump: to push particles, move its "
          .. "node.",
      },
      {
        name = "attach",
        arguments = { "node?: mote.Node" },
        mods = "own",
        c = { "mote_attach_force", "mote_attach_collider" },
        help = "Puts its fields in the node's space. With nil, it stays where it is.",
      },
      {
        name = "destroy",
        mods = "own",
        c = { "mote_destroy_force", "mote_destroy_collider" },
        help = "Ends it. It lives on when its handle is collected.",
      },
    },
  },
}
