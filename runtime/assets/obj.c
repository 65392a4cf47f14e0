/* Reads `v`, `vt`, `vn` and `f`, and passes over all else. Faces take a second pass, since one may name a later vertex.
 */
#include <stdio.h>

#include "runtime/assets/mesh.h"
#include "runtime/assets/text.h"

enum { MAX_POINTS = 3 * MOTE_MAX_TRIANGLES, MAX_CORNERS = 65536 };

/* As in runtime/script/arguments.lua. */
static const double FARTHEST = 1e9;

/* The parts of a corner, in the order in which they are written. */
enum { POSITION, TEXTURE, NORMAL, PARTS };
static const char *const STATEMENTS[PARTS] = {"v", "vt", "vn"};

typedef struct Parser {
    MoteText text;
    MoteMesh *mesh;
    int32_t so_far[PARTS], in_all[PARTS];
    MOTE_ARRAY(MoteCorner) corners;
} Parser;

static bool spells(MoteWord word, const char *name) {
    return (size_t)(word.end - word.start) == strlen(name) && memcmp(word.start, name, strlen(name)) == 0;
}

/* Most uses of a mesh need none, so a coordinate that is missing or is no number counts as 0. */
static MoteStatus read_texel(Parser *parser) {
    MotePoint point = {0};
    MoteWord word;
    for (int axis = 0; axis < 2 && mote_text_word(&parser->text, ' ', &word); axis++) {
        if (mote_word_number(word, FARTHEST, &point.at[axis]) != MOTE_OK) point.at[axis] = 0;
    }
    return MOTE_PUSH(parser->mesh->texels, point);
}

/* What follows the three numbers is a weight or a colour. */
static MoteStatus read_point(Parser *parser, int part) {
    if (parser->so_far[part] > MAX_POINTS) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a mesh may have %d million \"%s\" lines", MAX_POINTS / 1000000,
                         STATEMENTS[part]);
    }
    if (part == TEXTURE) return read_texel(parser);
    MotePoint point;
    for (int axis = 0; axis < 3; axis++) {
        MoteWord word;
        if (!mote_text_word(&parser->text, ' ', &word)) {
            return MOTE_FAIL(MOTE_BAD_ARGUMENT, "\"%s\" needs three numbers, and has %d", STATEMENTS[part], axis);
        }
        MOTE_TRY(mote_word_number(word, FARTHEST, &point.at[axis]));
    }
    return part == POSITION ? MOTE_PUSH(parser->mesh->positions, point) : MOTE_PUSH(parser->mesh->normals, point);
}

/* A negative index counts back from the line that it is on. */
static MoteStatus read_index(const Parser *parser, MoteWord word, int part, int32_t *index) {
    bool negative = *word.start == '-';
    int32_t number = 0;
    for (const char *c = word.start + (negative || *word.start == '+'); c < word.end; c++) {
        if (*c < '0' || *c > '9')
            return mote_word_refuse(word, "is not an index: a corner is v, v/vt, v//vn or v/vt/vn");
        number = MOTE_MIN(number * 10 + (*c - '0'), MAX_POINTS + 1);
    }
    int32_t count = negative ? parser->so_far[part] : parser->in_all[part];
    *index = negative ? count - number : number - 1;
    if (number >= 1 && number <= count) return MOTE_OK;
    char diagnostic[128];
    (void)snprintf(diagnostic, sizeof diagnostic, "is out of range: there are %d \"%s\" lines%s", count,
                   STATEMENTS[part], negative ? " before this one" : ", which count from 1");
    return mote_word_refuse(word, diagnostic);
}

static MoteStatus read_corner(Parser *parser, MoteWord word) {
    int32_t indices[PARTS] = {[TEXTURE] = MOTE_NO_TEXEL, [NORMAL] = MOTE_NO_NORMAL};
    if (*word.start == '/') return mote_word_refuse(word, "names no vertex");
    for (int part = 0; part < PARTS && word.start < word.end; part++) {
        const char *slash = part < NORMAL ? memchr(word.start, '/', (size_t)(word.end - word.start)) : NULL;
        MoteWord index = {word.start, slash ? slash : word.end};
        /* Some exporters number texture coordinates and normals that they leave out. */
        bool is_needed = part == POSITION || parser->in_all[part] > 0;
        if (is_needed && index.start < index.end) MOTE_TRY(read_index(parser, index, part, &indices[part]));
        word.start = slash ? slash + 1 : word.end;
    }
    if (parser->corners.count == MAX_CORNERS) {
        return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a face may have %d corners", MAX_CORNERS);
    }
    return MOTE_PUSH(parser->corners, ((MoteCorner){indices[POSITION], indices[NORMAL], indices[TEXTURE]}));
}

static MoteStatus read_face(Parser *parser) {
    MoteWord word;
    parser->corners.count = 0;
    while (mote_text_word(&parser->text, ' ', &word)) MOTE_TRY(read_corner(parser, word));
    if (parser->corners.count >= 3)
        return mote_mesh_add_face(parser->mesh, parser->corners.items, parser->corners.count);
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "a face needs three corners, and this has %u", parser->corners.count);
}

static MoteStatus read_pass(Parser *parser, MoteFile *file, bool of_faces) {
    MOTE_TRY(mote_text_open(&parser->text, file, "a mesh must be an .obj"));
    memset(parser->so_far, 0, sizeof parser->so_far);
    do {
        MoteWord statement;
        if (!mote_text_word(&parser->text, ' ', &statement)) continue;
        if (of_faces && spells(statement, "f")) MOTE_TRY(read_face(parser));
        for (int part = 0; part < PARTS; part++) {
            if (!spells(statement, STATEMENTS[part])) continue;
            parser->so_far[part]++;
            if (!of_faces) MOTE_TRY(read_point(parser, part));
        }
    } while (mote_text_next_line(&parser->text));
    memcpy(parser->in_all, parser->so_far, sizeof parser->in_all);
    return MOTE_OK;
}

MoteStatus mote_mesh_read_obj(MoteMesh *mesh, MoteFile *file) {
    Parser parser = {.mesh = mesh};
    MoteStatus status = read_pass(&parser, file, false);
    if (status == MOTE_OK) status = read_pass(&parser, file, true);
    MOTE_FREE(parser.corners);
    MOTE_TRY(status);
    file->line = 0;
    if (mesh->triangles.count > 0) return MOTE_OK;
    return MOTE_FAIL(MOTE_BAD_ARGUMENT, "there is no face with an area: a mesh is an .obj with \"v\" and \"f\" lines");
}
