// Emscripten links these to the declarations in page.h. `Module.page` is an object of bindings/web/module/runtime.js.
mergeInto(LibraryManager.library, {
  $giveBytes: function (bytes, out, room) {
    if (!bytes) return -1;
    if (bytes.length <= room) HEAPU8.set(bytes, out);
    return bytes.length;
  },

  $giveText__deps: ["$giveBytes"],
  $giveText: function (text, out, room) {
    return text === undefined ? -1 : giveBytes(new TextEncoder().encode(text), out, room);
  },

  mote_page_read_file__deps: ["$giveBytes"],
  mote_page_read_file: function (path, out, room) {
    return giveBytes(Module.page.files.read(UTF8ToString(path)), out, room);
  },

  mote_page_list_folder__deps: ["$giveText"],
  mote_page_list_folder: function (path, out, room) {
    const names = Module.page.files.list(UTF8ToString(path));
    return names.length > 0 ? giveText(`${names.join("\0")}\0`, out, room) : -1;
  },

  mote_page_real_path__deps: ["$giveText"],
  mote_page_real_path: function (path, out, room) {
    return giveText(Module.page.files.realPath(UTF8ToString(path)), out, room);
  },

  mote_page_working_folder__deps: ["$giveText"],
  mote_page_working_folder: function (out, room) {
    return giveText(Module.page.files.folder, out, room);
  },

  mote_page_file_version: function (path) {
    return Module.page.files.version(UTF8ToString(path));
  },

  mote_page_steady_seconds: function () {
    return performance.now() / 1000;
  },

  mote_page_calendar_seconds: function () {
    return Date.now() / 1000;
  },
});
