local parameter = require("runtime.effect.schema.module_fields")
local resources = require("runtime.effect.schema.resources")

local ON_IMAGE = "vec4 color;\nvec2 point = on_image($file, p.key, u, $size, color);\np.tint *= color;\n"

---@type mote.Module
return {
  name = "image",
  help = "A flat picture, as dense as its alpha. Each pixel's colour multiplies `color`. Its top is towards -Z, or in 2D +Y.",
  fields = {
    { "file", resources.pixels { required = true, help = "A PNG, JPEG, TGA or BMP." } },
    {
      "size",
      parameter.vector {
        default = 1,
        spreads = true,
        help = "`{ width, height }`, or a width that keeps its proportions. A negative side mirrors it.",
      },
    },
  },
  bare = "file",
  library = "library/alias_table",
  tints = true,
  glsl = ON_IMAGE .. "position = lay_flat(point);",
  glsl_xy = ON_IMAGE .. "position = lay_flat(vec2(point.x, -point.y));",
}
