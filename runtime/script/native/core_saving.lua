---@meta
--- The functions of runtime/script/native/saving.c, for the type checker. This file is never run.

---@class mote.core
---@field create_file fun(path: string, bytes: string): true?, string? it fails if anything has that name
---@field replace_file fun(path: string, bytes: string): true?, string? atomic, and it keeps the mode and any link
---@field make_folder fun(path: string): true?, string? it fails if anything has that name
