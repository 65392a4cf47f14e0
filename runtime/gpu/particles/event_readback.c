#include "runtime/gpu/particles/event_readback.h"

#include "runtime/gpu/gl/buffer.h"
#include "runtime/gpu/programs/programs.h"
#include "runtime/gpu/particles/shared_kernels.h"

static size_t bytes_for(uint32_t letters) { return sizeof(MoteMailHead) + letters * sizeof(MoteLetter); }
static uint32_t words_for(uint32_t letters) { return (uint32_t)(bytes_for(letters) / sizeof(uint32_t)); }

MoteStatus mote_mailbox_post(MoteGpu *gpu, MoteMailbox *mailbox, const MoteOutbox *outbox, uint32_t first_sender) {
    uint32_t outlet = outbox->layout.outlets - 1;
    uint32_t records = MOTE_MAX((uint32_t)outbox->layout.regions[outlet][1], 1U);
    uint32_t room = MOTE_MIN(mailbox->room + records, (uint32_t)MOTE_MAX_EVENTS);
    if (mailbox->buffer.bytes < bytes_for(room)) {
        MOTE_TRY(mote_buffer_resize(gpu, &mailbox->buffer, bytes_for(MOTE_MIN(2 * room, (uint32_t)MOTE_MAX_EVENTS))));
    }
    if (mailbox->posts == 0) mote_buffer_zero(&mailbox->buffer, 0, sizeof(MoteMailHead));
    mailbox->room = room;
    mote_outbox_bind(outbox);
    mote_buffer_bind(&mailbox->buffer, BINDING_JOBS);
    mote_program_use(gpu->shared->post, outlet, mailbox->posts++ % 2, first_sender);
    mote_gpu_dispatch(gpu, records);
    mote_gpu_barrier();
    return MOTE_OK;
}

MoteStatus mote_mailbox_send(MoteGpu *gpu, MoteMailbox *mailbox) {
    if (mailbox->posts == 0) {
        mote_mailbox_free(gpu, mailbox);
        return MOTE_OK;
    }
    MOTE_TRY(mote_readback_begin(gpu, &mailbox->readback, words_for(mailbox->room)));
    mote_buffer_copy(&mailbox->buffer, 0, &mailbox->readback.buffer, 0, bytes_for(mailbox->room));
    mote_readback_send(&mailbox->readback);
    return MOTE_OK;
}

MoteMail mote_mailbox_collect(MoteMailbox *mailbox) {
    uint32_t posts = mailbox->posts;
    mailbox->posts = mailbox->room = 0;
    if (!mailbox->readback.fence) return (MoteMail){0};
    const MoteMailHead *head = mote_readback_take(&mailbox->readback, words_for(0));
    MoteMail mail = {(const MoteLetter *)(head + 1), head->filled[posts % 2], head->dropped};
    if (mail.count) mote_readback_take(&mailbox->readback, words_for(mail.count));
    return mail;
}

void mote_mailbox_free(MoteGpu *gpu, MoteMailbox *mailbox) {
    mote_buffer_free(gpu, &mailbox->buffer);
    mote_readback_free(gpu, &mailbox->readback);
}
