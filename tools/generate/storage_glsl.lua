--- The GLSL with which the fragment back end reads and writes the structs of shaders/layout, by their std430 layout.
local text = require("tools.generate.text")

local LAYOUTS = { "particles", "children", "draw_list", "outputs", "particle_lights" }
local READ = [[Page PageJob BirthJob StatelessRun MergeJob Passage TriggerRecord ChildJob ReserveRun GpuEvent
  EventListHead FollowedParent RibbonSpan ControlPoint PlacedPage ParticleLight]]
local WRITTEN = "Page Passage TriggerRecord ChildJob GpuEvent EventListHead FollowedParent ControlPoint ParticleLight"
local HEADING = "// `./dev generate` writes this file, with tools/generate/storage_glsl.lua.\n// clang-format off"

--- The words of each type, and how its bits are read and written.
---@type table<string, { words: integer, read: string, write: string }>
local TYPES = {
  uint = { words = 1, read = "%s", write = "%s" },
  float = { words = 1, read = "uintBitsToFloat(%s)", write = "floatBitsToUint(%s)" },
  ivec3 = { words = 3, read = "ivec3(%s)", write = "uvec3(%s)" },
}
for words = 2, 4 do
  TYPES["vec" .. words] = { words = words, read = TYPES.float.read, write = TYPES.float.write }
end

local source = ""
for _, name in ipairs(LAYOUTS) do
  source = source .. text.read(("shaders/layout/%s.glsl"):format(name)):gsub("//[^\n]*", "")
end

---@class mote.StoredMember
---@field path string from the struct, such as ".frame.axes[1]"
---@field type { words: integer, read: string, write: string }
---@field word integer

--- Adds a type's members to a list, down to those that are numbers or vectors.
---@param members mote.StoredMember[]
---@param type_name string
---@param path string
---@param word integer where it starts
---@return integer word where it ends
local function lay_out(members, type_name, path, word)
  local type = TYPES[type_name]
  if type then
    assert(word % (type.words == 3 and 4 or type.words) == 0, path .. " needs padding before it")
    table.insert(members, { path = path, type = type, word = word })
    return word + type.words
  end
  for member_type, names in assert(source:match("struct " .. type_name .. " (%b{})")):gmatch("(%w+) ([^;]+);") do
    for name, length in names:gmatch("([%w_]+)%[?([%w_]*)%]?") do
      local count = length ~= "" and tonumber(source:match("#define " .. length .. " (%d+)") or length)
      for index = 0, (count or 1) - 1 do
        word = lay_out(members, member_type, ("%s.%s%s"):format(path, name, count and "[" .. index .. "]" or ""), word)
      end
    end
  end
  assert(word % 4 == 0, type_name .. " needs padding at its end")
  return word
end

---@param name string
---@return string
local function unpacking(name)
  local members, lines = {}, {}
  local vectors = lay_out(members, name, "", 0) // 4
  lines[1] = ("void unpack(usampler2D storage, uvec2 range, uint index, out %s value) {"):format(name)
  for vector = 0, vectors - 1 do
    table.insert(
      lines,
      ("    uvec4 v%d = WORDS_AT(storage, range.x + index * %du + %du);"):format(vector, vectors, vector)
    )
  end
  for _, member in ipairs(members) do
    local axes = ("xyzw"):sub(member.word % 4 + 1, member.word % 4 + member.type.words)
    local bits = ("v%d.%s"):format(member.word // 4, axes)
    table.insert(lines, ("    value%s = %s;"):format(member.path, member.type.read:format(bits)))
  end
  return table.concat(lines, "\n") .. "\n}\n"
end

---@param name string
---@return string
local function packing(name)
  local members, vectors = {}, {}
  lay_out(members, name, "", 0)
  for _, member in ipairs(members) do
    local vector = member.word // 4 + 1
    vectors[vector] = vectors[vector] or {}
    table.insert(vectors[vector], member.type.write:format("value" .. member.path))
  end
  local lines = { ("void put(uint first, %s value) {"):format(name) }
  for vector, parts in ipairs(vectors) do
    table.insert(lines, ("    put(first + %du, uvec4(%s));"):format(vector - 1, table.concat(parts, ", ")))
  end
  return table.concat(lines, "\n") .. "\n}\n"
end

---@param names string
---@param write fun(name: string): string
---@return string
local function file_of(names, write)
  local parts = { HEADING }
  for name in names:gmatch("%S+") do
    table.insert(parts, write(name))
  end
  return table.concat(parts, "\n")
end

return {
  ["shaders/generated/unpacking.glsl"] = file_of(READ, unpacking),
  ["shaders/generated/packing.glsl"] = file_of(WRITTEN, packing),
}
