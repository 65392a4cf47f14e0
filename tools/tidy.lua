--- Runs clang-tidy on one file, unless it has passed before with the same headers, flags and checks.
--- From the repository's root: lua5.4 tools/tidy.lua FILE CACHE_FOLDER
local json = require("dkjson")
local lfs = require("lfs")

local file, cache = ...
local root = lfs.currentdir()
local build = file:find("/windows/") and "build/windows" or "build"

---@param text string
---@return string word for the shell
local function quoted(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

---@return { directory: string, command: string }?
local function compile_command()
  local database <close> = assert(io.open(build .. "/compile_commands.json", "rb"))
  for _, entry in ipairs(json.decode(database:read("a"))) do
    if entry.file == root .. "/" .. file then return entry end
  end
end

--- With -fdirectives-only, the preprocessor pastes in the headers, and keeps the macros and the NOLINT comments.
---@param entry { directory: string, command: string }
---@return string? hash nil if the file cannot be preprocessed
local function hash_inputs(entry)
  local script =
    [[text=$(cd %s && %s) && { clang-tidy --version; cat .clang-tidy; printf %%s %s "$text"; } | sha256sum]]
  local preprocess = entry.command:gsub(" %-o %S+ %-c ", " -E -P -C -fdirectives-only ")
  local flags = entry.command:gsub(root:gsub("%p", "%%%0"), "")
  local hasher <close> = assert(io.popen(script:format(quoted(entry.directory), preprocess, quoted(flags))))
  return hasher:read("a"):match("^%x+")
end

-- The few files that only the sanitized build compiles have no command here, and are checked every time.
local entry = compile_command()
local hash = entry and hash_inputs(entry)
if hash and lfs.attributes(cache .. "/" .. hash) then return end
if not os.execute(("clang-tidy --quiet -p %s %s"):format(build, quoted(file))) then os.exit(1) end
if hash then assert(io.open(cache .. "/" .. hash, "wb")):close() end
