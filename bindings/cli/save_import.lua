--- Saves an imported effect and its textures, so that a kill at any moment leaves the old effect whole, or the new one.
--- No rename can replace several files at once. So the new effect first takes its place with copies of its textures,
--- under names that the old one cannot have used. Only then do the textures, and the effect's last text, follow.
local OutputFiles = require("bindings.cli.output_files")
local core = require("runtime.script.native.core")
local vfs = require("runtime.script.loading.vfs")

--- A copy is named for the effect and for its own bytes, so that it never replaces a different one that is in use.
local COPY_FORMAT, COPY_PATTERN = "%s.import-%016x.png", "^(.*)%.import%-%x+%.png$"

local function save(path, bytes)
  local saved, reason = core.save_file(path, bytes)
  if not saved then error(("cannot write %s: %s"):format(path, reason), 0) end
end

local function refuse_if_present(path)
  if not vfs.real_path(path) then return end
  error(("%s is already there: choose another name with -o, or replace it with --force"):format(path), 0)
end

--- The names of the copies that there are for an effect.
---@return table<string, true>
local function find_copies(folder, stem)
  local copies = {}
  for _, name in ipairs(vfs.list(folder == "" and "." or folder) or {}) do
    copies[name] = name:match(COPY_PATTERN) == stem or nil
  end
  return copies
end

--- Puts the effect in place with its copies. If that fails, the copies that it made are removed.
---@param copies table<string, string> their bytes, by path
local function switch_over(path, text, copies)
  local made = {}
  local ok, failure = pcall(function()
    for copy, bytes in pairs(copies) do
      made[#made + 1] = not vfs.stat(copy) and copy or nil
      save(copy, bytes)
    end
    save(path, text)
  end)
  if ok then return end
  for _, copy in ipairs(made) do
    os.remove(copy)
  end
  error(failure, 0)
end

--- A file that already holds the right bytes is left alone.
---@param script mote.Script
---@param folder string with its slash, or empty
---@param name string the effect's
---@param may_replace? boolean
return function(script, folder, name, may_replace)
  local path, stem = folder .. name, name:sub(1, -5):gsub("[%c\\:]", "_")
  local changed, aliases, copies = {}, {}, {}
  for _, texture in ipairs(script.textures) do
    aliases[texture.name] = COPY_FORMAT:format(stem, core.checksum(texture.bytes, 0))
    copies[folder .. aliases[texture.name]] = texture.bytes
    if vfs.read(folder .. texture.name) ~= texture.bytes then
      changed[#changed + 1] = { path = folder .. texture.name, bytes = texture.bytes }
    end
  end
  local present, text, interim_text = vfs.read(path), script:text(), script:text(aliases)
  local switches_over = #changed > 0
  if present ~= text and not may_replace and present ~= interim_text then refuse_if_present(path) end
  for _, file in ipairs((may_replace or present == interim_text) and {} or changed) do
    refuse_if_present(file.path)
  end
  if switches_over or present ~= text then changed[#changed + 1] = { path = path, bytes = text } end

  local output_files <close> = OutputFiles.new()
  for _, file in ipairs(changed) do
    output_files:reserve(vfs.real_path(file.path) or file.path, file.bytes)
  end
  if switches_over then switch_over(path, interim_text, copies) end
  output_files:commit()
  for copy in pairs(find_copies(folder, stem)) do
    os.remove(folder .. copy)
  end
end
