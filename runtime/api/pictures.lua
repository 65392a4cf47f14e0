--- Cameras, targets and images. classes.lua says what each field means.

---@type mote.api.Class[]
return {
  {
    name = "mote.camera",
    type = "mote.Camera",
    extends = "mote.CameraOptions",
    help = "A place to look from. Its fields may be changed at any time.",
    properties = {
      { name = "position", type = "mote.VectorLike" },
      { name = "target", type = "mote.VectorLike" },
      { name = "up", type = "mote.VectorLike" },
    },
    methods = {
      {
        name = "ray",
        arguments = { "x: number", "y: number", "width: number", "height: number" },
        returns = "mote.Vector, mote.Vector",
        help = "Returns the origin and the direction of the line of sight through a pixel.",
      },
    },
  },
  {
    name = "mote.camera",
    type = "mote.MatrixCamera",
    extends = "mote.MatrixOptions",
    help = "A host's own matrices. Its fields may be changed at any time.",
    methods = {
      {
        name = "ray",
        arguments = { "x: number", "y: number", "width: number", "height: number" },
        returns = "mote.Vector, mote.Vector",
        help = "Returns the origin and the direction of the line of sight through a pixel.",
      },
    },
  },
  {
    name = "mote.target",
    type = "mote.Target",
    extends = "mote.ImageSize",
    help = "An offscreen colour and depth buffer.",
    methods = {
      {
        name = "clear",
        arguments = { "color?: mote.ColorLike" },
        c = { "mote_clear_target" },
        help = "Clears its colour and its depth. The default is opaque black.",
      },
      {
        name = "image",
        arguments = { "options?: mote.ImageOptions" },
        returns = "mote.Image",
        help = "Returns its picture. The [options](pictures.md) are `bloom`, `exposure`, `tone_map` and "
          .. "`blend_space`. It waits for the GPU.",
      },
      { name = "destroy", c = { "mote_destroy_target" }, help = "Frees its memory now, and not when it is collected." },
    },
  },
  {
    name = "mote.image",
    type = "mote.Image",
    extends = "mote.ImageSize",
    help = "Pixels in sRGB from 0 to 255, counted from 0 at the top left.",
    methods = {
      {
        name = "pixel",
        arguments = { "x: number", "y: number" },
        returns = "integer, integer, integer, integer",
        help = "Returns r, g, b and a, in sRGB from 0 to 255. Pixels are counted from 0 at the top left.",
      },
      {
        name = "set_pixel",
        arguments = { "x: number", "y: number", "r: number", "g: number", "b: number", "a?: number" },
        help = "Sets one pixel. Alpha is 255 by default.",
      },
      {
        name = "paste",
        arguments = { "source: mote.Image", "x: integer", "y: integer" },
        help = "Replaces the pixels under another image, alpha too, with its top left at x, y.",
      },
      { name = "save", arguments = { "path: string" }, help = "Writes a PNG." },
    },
  },
}
