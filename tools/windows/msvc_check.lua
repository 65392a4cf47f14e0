--- Looks for C that MSVC would refuse. MSVC does not run on Linux, so this has Clang play it, with MinGW's headers.
--- After `./dev windows`, from the repository's root: lua5.4 tools/windows/msvc_check.lua FILE...
local json = require("dkjson")
local lfs = require("lfs")

local root = lfs.currentdir()

--- Clang takes these even as MSVC, or MinGW's headers have them. `but` is where one is allowed.
local RULES = {
  {
    "an extension of GCC's",
    { "__attribute__", "__builtin_", "__typeof", "__asm" },
    but = "^runtime/base/portable%.h",
  },
  { "windows.h, whose macros take names such as `near`", { "<windows%.h>" }, but = "^runtime/os/windows/" },
  {
    "POSIX",
    {
      "<unistd",
      "<pthread",
      "<dirent",
      "<strings",
      "<dlfcn",
      "<sys/",
      "ssize_t",
      "strn?casecmp",
      "clock_gettime",
      "M_PI",
      "PATH_MAX",
    },
  },
  {
    "a call that takes no UTF-8 on Windows (see runtime/os)",
    { "fopen%(", "getenv%(", "remove%(", "rename%(" },
    but = "^runtime/os/",
  },
}

-- MinGW's headers need its macros and GCC's. MSVC takes longer strings than C11 does, and casts functions to `void *`.
local CLANG = "clang -fsyntax-only -std=c11 -pedantic -Wvla -Werror -Wno-overlength-strings "
  .. "-Wno-language-extension-token -Wno-missing-braces "
local AS_MSVC = "--target=x86_64-pc-windows-msvc -ffreestanding -fgnuc-version=4.9 -D__MINGW32__ -D__MINGW64__ "
  .. "-idirafter /usr/x86_64-w64-mingw32/include -include tools/windows/msvc_check.h"
-- In that mode Clang cannot read MinGW's windows.h, nor SDL's headers.
local AS_MINGW = "--target=x86_64-w64-mingw32"

---@param path string
---@return string
local function read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

---@param path string
---@return boolean
local function obeys_rules(path)
  local obeys, number = true, 0
  for line in io.lines(path) do
    number = number + 1
    for _, rule in ipairs(RULES) do
      for _, pattern in ipairs(rule.but and path:find(rule.but) and {} or rule[2]) do
        if line:find(pattern:find("^<") and pattern or "%f[%w_]" .. pattern) then
          io.stderr:write(("%s:%d: this is %s\n"):format(path, number, rule[1]))
          obeys = false
        end
      end
    end
  end
  return obeys
end

local commands = {}
for _, entry in ipairs(json.decode(read("build/windows/compile_commands.json"))) do
  commands[entry.file] = entry.command
end

---@param path string
---@return boolean
local function compiles(path)
  local command = commands[root .. "/" .. path]
  if not command or not path:find("%.c$") then return true end
  local flags = command:match("^%S+ (.*) %-o "):gsub(" %-[WfO]%S+", ""):gsub(" %-std=%S+", "")
  local is_mingw = path:find("/windows/") or flags:find("lua_calls%.h") or read(path):find("<SDL")
  return os.execute(("%s %s %s %s"):format(CLANG, is_mingw and AS_MINGW or AS_MSVC, flags, path)) == true
end

local passed = true
for _, path in ipairs(arg) do
  passed = obeys_rules(path) and passed
  passed = compiles(path) and passed
end
os.exit(passed)
