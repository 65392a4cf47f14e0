#include "runtime/os/child_process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { USUAL_FILES = 1024 };

extern char **environ;

static bool spawn(MoteChildProcess *child, int socket, const char *path, const char *argument) {
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) return false;
    char *const words[] = {(char *)path, (char *)argument, NULL};
    bool has_started = posix_spawn_file_actions_adddup2(&actions, socket, MOTE_SOCKET_TO_PARENT) == 0 &&
                       posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) == 0 &&
                       posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO) == 0 &&
                       posix_spawn(&child->id, path, &actions, NULL, words, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return has_started;
}

bool mote_child_process_start(MoteChildProcess *child, const char *path, const char *argument) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return false;
    child->socket = ends[0];
    bool has_started = spawn(child, ends[1], path, argument);
    close(ends[1]);
    if (has_started) return true;
    close(ends[0]);
    *child = (MoteChildProcess){0};
    return false;
}

void mote_child_process_end(MoteChildProcess *child) {
    if (!child->id) return;
    /* A process that the game has forked may have the socket open too. */
    shutdown(child->socket, SHUT_RDWR);
    close(child->socket);
    while (waitpid(child->id, NULL, 0) < 0 && errno == EINTR) continue;
    *child = (MoteChildProcess){0};
}

void mote_child_process_begin(void) {
    for (int file = STDERR_FILENO + 1; file < USUAL_FILES; file++) close(file);
}

bool mote_socket_send(int socket, const void *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        ssize_t sent = send(socket, (const char *)bytes + done, count - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool mote_socket_receive(int socket, void *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        ssize_t received = recv(socket, (char *)bytes + done, count - done, 0);
        if (received == 0 || (received < 0 && errno != EINTR)) return false;
        done += received > 0 ? (size_t)received : 0;
    }
    return true;
}
