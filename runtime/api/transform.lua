--- The methods that nodes, instances, props and lights share.
local transform = {}

---@type mote.api.Class
transform.CLASS = {
  name = "mote.movable",
  type = "mote.Movable",
  help = "Anything that has a position, a rotation and a scale.",
  properties = {
    { name = "name", type = "string?" },
  },
  methods = {
    {
      name = "set_position",
      arguments = { "position: mote.VectorLike" },
      mods = "own",
      help = "Moves it, relative to its parent. The next update's births are spread along the way, arcs included.",
    },
    {
      name = "set_rotation",
      arguments = { "rotation: mote.RotationLike" },
      mods = "own",
      help = "Turns it, relative to its parent.",
    },
    {
      name = "set_scale",
      arguments = { "scale: number|mote.VectorLike" },
      mods = "own",
      help = "Scales it, relative to its parent. A scale with no z takes the larger of x and y for it.",
    },
    {
      name = "teleport",
      arguments = { "position: mote.VectorLike" },
      mods = "own",
      help = "Moves it with no streak and no inherited velocity.",
    },
  },
}

--- Puts the shared methods in front of a class's own.
---@param c_noun string? what mote.h calls the object, if it can move one
---@param own mote.api.Method[]
---@return mote.api.Method[]
function transform.methods(c_noun, own)
  local all = {}
  for index, method in ipairs(transform.CLASS.methods) do
    local verb, part = method.name:match("^(%l+)(.*)$")
    all[index] = setmetatable(
      { inherited = true, c = c_noun and { ("mote_%s_%s%s"):format(verb, c_noun, part) } },
      { __index = method }
    )
  end
  return table.move(own, 1, #own, #all + 1, all)
end

return transform
