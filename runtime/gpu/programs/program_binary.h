/* Linked programs as bytes: the binary's format, as a GLenum, and then the binary. */
#pragma once

#include "runtime/gpu/programs/shader_source.h"

/* Appends what tells one driver from another. */
bool mote_driver_identity(MoteBytes *identity);

/* The driver's identity and then the source, which name a binary in the disk cache. False if the driver has none. */
bool mote_program_binary_key(const MoteShaderSource *source, MoteBytes *key);

/* False if the program is not linked. */
bool mote_program_binary_take(GLuint program, MoteBytes *binary);

/* These two tell whether the driver was given a binary. It may still refuse that, as its link status will say. */
bool mote_program_binary_give(GLuint program, const MoteBytes *binary);
bool mote_program_binary_load(GLuint program, const MoteShaderSource *source, const char *cache_folder);

void mote_program_binary_save(GLuint program, const MoteShaderSource *source, const char *cache_folder);

/* Call before the link of a program whose binary may be taken. */
void mote_program_binary_request(GLuint program);
