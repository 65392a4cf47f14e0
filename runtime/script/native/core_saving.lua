---@meta
--- Files and their text, for the type checker. This file is never run.

---@class mote.core
---@field create_file fun(path: string, bytes: string): true?, string? it fails if anything has that name
---@field save_file fun(path: string, bytes: string): true?, string? atomic, and it keeps the mode and any link
---@field decode_text fun(bytes: string): text: string?, encoding_or_reason: any it gives UTF-8, with no byte-order mark
---@field encode_text fun(text: string, encoding: integer): bytes: string?, reason: any
---@field make_folder fun(path: string): true?, string? it fails if anything has that name
