/* Where each of mote's programs starts on Windows. The build renames the program's own `main` to `mote_main`, which
 * gets its arguments in UTF-8. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>

#include "runtime/os/windows/system.h"

/* On a laptop with two GPUs, these ask NVIDIA's and AMD's drivers for the faster one. */
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) DWORD AmdPowerXpressRequestHighPerformance = 1;

int mote_main(int count, char **words);

int wmain(int count, wchar_t **wide_words) {
    static char **words;
    words = calloc((size_t)count + 1, sizeof *words);
    if (!words) return EXIT_FAILURE;
    for (int i = 0; i < count; i++) {
        int bytes = WideCharToMultiByte(CP_UTF8, 0, wide_words[i], -1, NULL, 0, NULL, NULL);
        words[i] = malloc((size_t)bytes);
        if (!words[i]) return EXIT_FAILURE;
        WideCharToMultiByte(CP_UTF8, 0, wide_words[i], -1, words[i], bytes, NULL, NULL);
    }
    /* What is sent to a file or a pipe is then the same bytes as on Linux. */
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    return mote_main(count, words);
}
