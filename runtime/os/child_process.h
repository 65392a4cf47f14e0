/* A program that this one has started, and talks to through a socket. The child has that socket as its standard input.
 * On Windows the socket is a pipe, and both fields are handles, which always fit in 32 bits. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* All zeroes is none. */
typedef struct MoteChildProcess {
    int id, socket;
} MoteChildProcess;

enum { MOTE_SOCKET_TO_PARENT = 0 };

/* On Windows, ".exe" is added to the path. */
bool mote_child_process_start(MoteChildProcess *child, const char *path, const char *argument);

/* Closes the socket, and waits for the child to end. */
void mote_child_process_end(MoteChildProcess *child);

/* A child calls this first. It closes the files that it has inherited, so that it keeps none of them open. */
void mote_child_process_begin(void);

/* These move all of the bytes, or give false. */
bool mote_socket_send(int socket, const void *bytes, size_t count);
bool mote_socket_receive(int socket, void *bytes, size_t count);
