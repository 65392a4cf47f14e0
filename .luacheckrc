std = "lua54"
max_line_length = 120
max_string_line_length = false
max_comment_line_length = 130
exclude_files = { "build*" }
files["spec"] = { std = "+busted" }
