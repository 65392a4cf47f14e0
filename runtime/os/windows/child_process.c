#include "runtime/os/child_process.h"

#include "runtime/base/array.h"
#include "runtime/os/windows/system.h"

enum { PIPE_BYTES = 1 << 16 };

static HANDLE handle_of(int socket) {
    return socket == MOTE_SOCKET_TO_PARENT ? GetStdHandle(STD_INPUT_HANDLE) : LongToHandle(socket);
}

/* Only a named pipe goes both ways. It takes one client, which is this process. */
static bool make_pipe(HANDLE *ours, HANDLE *theirs) {
    static LONG serial;
    MotePath name;
    mote_path_format(&name, "\\\\.\\pipe\\mote-%lu-%p-%ld", GetCurrentProcessId(), (void *)&serial,
                     InterlockedIncrement(&serial));
    *ours = CreateNamedPipeA(name.text, PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_REJECT_REMOTE_CLIENTS,
                             1, PIPE_BYTES, PIPE_BYTES, 0, NULL);
    if (*ours == INVALID_HANDLE_VALUE) return false;
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    *theirs = CreateFileA(name.text, GENERIC_READ | GENERIC_WRITE, 0, &inherited, OPEN_EXISTING, 0, NULL);
    if (*theirs == INVALID_HANDLE_VALUE) CloseHandle(*ours);
    return *theirs != INVALID_HANDLE_VALUE;
}

static bool find_program(const char *path, MoteWidePath *program) {
    if (strcmp(path, MOTE_OWN_PROGRAM) == 0) return GetModuleFileNameW(NULL, program->text, MOTE_COUNT(program->text));
    MotePath file;
    return *path && mote_path_format(&file, "%s.exe", path) && mote_wide_path(file.text, program) == 0;
}

/* The child gets no console, no busy cursor, and none of the host's handles. */
static HANDLE spawn(const wchar_t *program, wchar_t *command, HANDLE pipe) {
    SIZE_T bytes = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &bytes);
    STARTUPINFOEXW startup = {
        .StartupInfo = {.cb = sizeof startup,
                        .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                        .hStdInput = pipe},
        .lpAttributeList = malloc(bytes),
    };
    PROCESS_INFORMATION child = {0};
    if (startup.lpAttributeList && InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &bytes)) {
        if (UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &pipe, sizeof pipe,
                                      NULL, NULL) &&
            CreateProcessW(program, command, NULL, NULL, TRUE, DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, NULL,
                           NULL, &startup.StartupInfo, &child))
            CloseHandle(child.hThread);
        DeleteProcThreadAttributeList(startup.lpAttributeList);
    }
    free(startup.lpAttributeList);
    return child.hProcess;
}

bool mote_child_process_start(MoteChildProcess *child, const char *path, const char *argument) {
    MoteWidePath program;
    MotePath words;
    HANDLE ours, theirs;
    if (!find_program(path, &program) || !mote_path_format(&words, "mote %s", argument) || !make_pipe(&ours, &theirs))
        return false;
    wchar_t *command = mote_wide_text(words.text);
    HANDLE process = command ? spawn(program.text, command, theirs) : NULL;
    free(command);
    CloseHandle(theirs);
    if (!process) {
        CloseHandle(ours);
        return false;
    }
    *child = (MoteChildProcess){HandleToLong(process), HandleToLong(ours)};
    return true;
}

void mote_child_process_end(MoteChildProcess *child) {
    if (!child->id) return;
    CloseHandle(LongToHandle(child->socket));
    WaitForSingleObject(LongToHandle(child->id), INFINITE);
    CloseHandle(LongToHandle(child->id));
    *child = (MoteChildProcess){0};
}

/* The pipe is all that a child inherits here. If its driver crashes, it must end without a dialog. */
void mote_child_process_begin(void) { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); }

bool mote_socket_send(int socket, const void *bytes, size_t count) {
    DWORD sent = 0;
    for (size_t done = 0; done < count; done += sent) {
        DWORD part = (DWORD)MOTE_MIN(count - done, PIPE_BYTES);
        if (!WriteFile(handle_of(socket), (const char *)bytes + done, part, &sent, NULL)) return false;
    }
    return true;
}

bool mote_socket_receive(int socket, void *bytes, size_t count) {
    DWORD received = 0;
    for (size_t done = 0; done < count; done += received) {
        DWORD part = (DWORD)MOTE_MIN(count - done, PIPE_BYTES);
        if (!ReadFile(handle_of(socket), (char *)bytes + done, part, &received, NULL) || received == 0) return false;
    }
    return true;
}
