#include "runtime/gpu/particles/fragment/outputs.h"

#include "runtime/gpu/gl/driver/texture_storage.h"
#include "runtime/gpu/gl/storage/storage_texture.h"

enum { WIDTH = OUTPUT_BLOCKS_ACROSS * OUTPUT_BLOCK_SIDE, ROWS_AT_A_TIME = 4, PATIENT_FRAMES = 8 };

static size_t bytes_of(uint32_t rows, uint32_t layers) {
    return (size_t)WIDTH * OUTPUT_BLOCK_SIDE * rows * layers * sizeof(vec4);
}

static MoteStatus grow(MoteGpu *gpu, MoteOutputs *outputs, uint32_t rows, uint32_t layers) {
    MoteOutputs grown = {.rows = MOTE_MAX((rows + ROWS_AT_A_TIME - 1) / ROWS_AT_A_TIME * ROWS_AT_A_TIME, outputs->rows),
                         .layers = MOTE_MAX(layers, outputs->layers),
                         .needed_rows = outputs->needed_rows};
    MOTE_TRY(mote_gpu_afford(gpu, (double)bytes_of(grown.rows, grown.layers)));
    mote_outputs_free(gpu, outputs);
    *outputs = grown;
    glGenTextures(1, &outputs->texture);
    mote_bind_texture(UNIT_OUTPUTS, GL_TEXTURE_2D_ARRAY, outputs->texture);
    mote_allocate_texture_array(GL_RGBA32UI, 1, WIDTH, mote_storage_side((int)(grown.rows * OUTPUT_BLOCK_SIDE)),
                                (int)grown.layers);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gpu->bytes += bytes_of(grown.rows, grown.layers);
    gpu->objects++;
    return MOTE_OK;
}

static void make_framebuffer(MoteOutputs *outputs, uint32_t layers) {
    GLenum attachments[MOTE_MOST_OUTPUT_LAYERS];
    glGenFramebuffers(1, &outputs->framebuffers[layers - 1]);
    mote_bind_framebuffer(GL_DRAW_FRAMEBUFFER, outputs->framebuffers[layers - 1]);
    for (uint32_t layer = 0; layer < layers; layer++) {
        attachments[layer] = GL_COLOR_ATTACHMENT0 + layer;
        glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, attachments[layer], outputs->texture, 0, (GLint)layer);
    }
    glDrawBuffers((GLsizei)layers, attachments);
}

MoteStatus mote_outputs_draw_into(MoteGpu *gpu, MoteOutputs *outputs, uint32_t blocks, uint32_t layers) {
    /* A software driver compiles a program again for each number of layers. */
    if (gpu->context.software && layers > 2) layers = (uint32_t)gpu->context.draw_buffers;
    uint32_t rows = (blocks + OUTPUT_BLOCKS_ACROSS - 1) / OUTPUT_BLOCKS_ACROSS;
    outputs->needed_rows = MOTE_MAX(outputs->needed_rows, rows);
    if (rows > outputs->rows || layers > outputs->layers) MOTE_TRY(grow(gpu, outputs, rows, layers));
    if (!outputs->framebuffers[layers - 1]) make_framebuffer(outputs, layers);
    mote_storage_draw_into(outputs->framebuffers[layers - 1], MOTE_MIN(blocks * OUTPUT_BLOCK_SIDE, (uint32_t)WIDTH),
                           rows * OUTPUT_BLOCK_SIDE);
    return MOTE_OK;
}

void mote_outputs_trim(MoteGpu *gpu, MoteOutputs *outputs) {
    outputs->slack = outputs->rows > 4 * outputs->needed_rows ? outputs->slack + 1 : 0;
    if (outputs->slack > PATIENT_FRAMES) mote_outputs_free(gpu, outputs);
    outputs->needed_rows = 0;
}

void mote_outputs_free(MoteGpu *gpu, MoteOutputs *outputs) {
    if (!outputs->texture) return;
    glDeleteFramebuffers(MOTE_MOST_OUTPUT_LAYERS, outputs->framebuffers);
    glDeleteTextures(1, &outputs->texture);
    gpu->bytes -= bytes_of(outputs->rows, outputs->layers);
    gpu->objects--;
    *outputs = (MoteOutputs){0};
}
