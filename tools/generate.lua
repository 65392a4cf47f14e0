--- Writes the files that are made from the schema and from runtime/api. `./dev generate` runs it.
--- With --check it writes nothing, and fails if any of them is out of date.
local method_tables = require("tools.generate.method_tables")
local text = require("tools.generate.text")

local files = {
  ["docs/reference.md"] = require("tools.generate.effect_reference"),
  ["bindings/luals/schema.lua"] = require("tools.generate.effect_types"),
  ["bindings/luals/classes.lua"] = require("tools.generate.class_types"),
  ["bindings/c/methods.c"] = require("tools.generate.c_methods"),
}
for _, made in ipairs { require("tools.generate.shared_glsl"), (require("tools.generate.storage_glsl")) } do
  for path, content in pairs(made) do
    files[path] = content
  end
end
for page in ("api fields light modding"):gmatch("%S+") do
  local path = ("docs/%s.md"):format(page)
  files[path] = method_tables(text.read(path))
end

local is_current = true
for path, content in pairs(files) do
  if text.read(path) ~= content then
    if ... == "--check" then
      is_current = false
      print(path .. " is out of date: run ./dev generate")
    else
      local file <close> = assert(io.open(path, "wb"))
      assert(file:write(content))
      print("wrote " .. path)
    end
  end
end
os.exit(is_current)
