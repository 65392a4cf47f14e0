// Emscripten links these to the declarations in entry.c.
mergeInto(LibraryManager.library, {
  mote_page_answer: function (bytes, count) {
    Module.page.answer = HEAPU8.slice(bytes, bytes + count);
  },

  mote_page_call: function (bytes, count) {
    Module.page.callBack(HEAPU8.slice(bytes, bytes + count));
  },
});
