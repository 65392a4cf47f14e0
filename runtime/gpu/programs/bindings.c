#include "runtime/gpu/programs/bindings.h"

#include <stdio.h>
#include <string.h>

#include "runtime/gpu/gl/layout.h"

#define SAMPLER_LAYOUT "layout(binding = "
#define BLOCK_LAYOUT "layout(std140, binding = "
#define COMMENT "/* binding "

/* Room for a name, and the format that reads one. */
typedef char Name[64];
#define NAME "%63[A-Za-z0-9_]"

MoteStatus mote_binding_take_out(MoteBytes *text, const char **line, size_t *length) {
    bool is_block = strncmp(*line, BLOCK_LAYOUT, strlen(BLOCK_LAYOUT)) == 0;
    if (!is_block && strncmp(*line, SAMPLER_LAYOUT, strlen(SAMPLER_LAYOUT)) != 0) return MOTE_OK;
    const char *binding = *line + strlen(is_block ? BLOCK_LAYOUT : SAMPLER_LAYOUT);
    int binding_length = (int)strcspn(binding, ")");
    char start[2 * sizeof(Name)];
    (void)snprintf(start, sizeof start, "%s" COMMENT "%.*s */", is_block ? "layout(std140) " : "", binding_length,
                   binding);
    const char *rest = binding + binding_length + 1;
    *length -= (size_t)(rest - *line);
    *line = rest;
    return mote_bytes_append(text, start, strlen(start));
}

/* Follows the text's definitions from a name to its number. */
static GLint number_of(const char *text, Name name) {
    while (name[0] > '9') {
        char directive[2 * sizeof(Name)];
        (void)snprintf(directive, sizeof directive, "#define %s ", name);
        const char *found = strstr(text, directive);
        if (!found || sscanf(found + strlen(directive), NAME, name) != 1) break;
    }
    return (GLint)strtol(name, NULL, 10);
}

/* The samplers of an array take the units from the first on. */
static void set_units(GLuint program, const char *name, GLint first, bool is_array) {
    GLint units[MOST_TEXTURE_SLOTS];
    for (GLint i = 0; i < (GLint)MOST_TEXTURE_SLOTS; i++) units[i] = first + i;
    glUniform1iv(glGetUniformLocation(program, name), is_array ? MOST_TEXTURE_SLOTS : 1, units);
}

void mote_bindings_set(GLuint program, const char *text) {
    for (const char *at = strstr(text, COMMENT); at; at = strstr(at + 1, COMMENT)) {
        char line[4 * sizeof(Name)];
        (void)snprintf(line, sizeof line, "%.*s", (int)strcspn(at, "\n"), at);
        Name binding, type, name;
        char next = 0;
        int found = sscanf(line, COMMENT NAME " */ uniform " NAME " " NAME "%c", binding, type, name, &next);
        if (found > 2) set_units(program, name, number_of(text, binding), next == '[');
        GLuint block = found == 2 ? glGetUniformBlockIndex(program, type) : GL_INVALID_INDEX;
        if (block != GL_INVALID_INDEX) glUniformBlockBinding(program, block, (GLuint)number_of(text, binding));
    }
}

uint32_t mote_bindings_set_storage(GLuint program) {
    uint32_t mask = 0;
    for (int binding = 0; binding < STORAGE_BINDINGS; binding++) {
        Name name;
        (void)snprintf(name, sizeof name, "storage_%d", binding);
        GLint location = glGetUniformLocation(program, name);
        glUniform1i(location, UNIT_STORAGE + binding);
        mask |= (uint32_t)(location >= 0) << binding;
    }
    return mask;
}
