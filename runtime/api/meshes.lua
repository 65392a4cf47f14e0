--- Meshes from memory. classes.lua says what each field means.

---@type mote.api.Class[]
return {
  {
    name = "mote.mesh",
    type = "mote.Mesh",
    help = "Triangles from memory, which go wherever a mesh's file does.",
    properties = {
      { name = "triangle_count", type = "integer", mods = true, help = "Of those that have an area." },
      { name = "bone_count", type = "integer", mods = true, help = "The highest bone that it names, or 0." },
    },
    methods = {
      {
        name = "set_bones",
        arguments = { "matrices: number[][]" },
        mods = "own",
        help = "Poses a skinned mesh. Each matrix is 16 numbers, column by column.",
      },
    },
  },
}
