#include "runtime/gpu/gl/timer.h"

#include "runtime/gpu/gl/transfers.h"

void mote_timer_arm(MoteGpu *gpu, MoteTimer *timer) {
    gpu->timer = timer;
    timer->has_started = false;
}

void mote_timer_nest(MoteGpu *gpu, MoteTimer *timer) {
    timer->outer = gpu->timer;
    mote_timer_arm(gpu, timer);
}

void mote_timer_notice_work(MoteGpu *gpu) {
    if (gpu->context.features.is_es) return;
    for (MoteTimer *timer = gpu->timer; timer && !timer->has_started; timer = timer->outer) {
        timer->has_started = true;
        if (!timer->queries[0][0]) glGenQueries(2 * MOTE_TIMER_ROUNDS, timer->queries[0]);
        glQueryCounter(timer->queries[timer->rounds % MOTE_TIMER_ROUNDS][0], GL_TIMESTAMP);
    }
}

void mote_timer_stop(MoteGpu *gpu) {
    MoteTimer *timer = gpu->timer;
    if (timer->has_started) glQueryCounter(timer->queries[timer->rounds++ % MOTE_TIMER_ROUNDS][1], GL_TIMESTAMP);
    gpu->timer = timer->outer;
}

double mote_timer_read(MoteTimer *timer) {
    if (!timer->has_started) return 0;
    mote_transfers_prepare_queries();
    for (uint64_t back = 1; back < MOTE_TIMER_ROUNDS && back <= timer->rounds; back++) {
        const GLuint *queries = timer->queries[(timer->rounds - back) % MOTE_TIMER_ROUNDS];
        GLuint available = 0;
        glGetQueryObjectuiv(queries[1], GL_QUERY_RESULT_AVAILABLE, &available);
        if (!available) continue;
        GLuint64 start = 0;
        GLuint64 stop = 0;
        glGetQueryObjectui64v(queries[0], GL_QUERY_RESULT, &start);
        glGetQueryObjectui64v(queries[1], GL_QUERY_RESULT, &stop);
        timer->milliseconds = stop > start ? (double)(stop - start) / 1e6 : 0;
        break;
    }
    return timer->milliseconds;
}

void mote_timer_free(MoteTimer *timer) {
    if (timer->queries[0][0]) glDeleteQueries(2 * MOTE_TIMER_ROUNDS, timer->queries[0]);
    *timer = (MoteTimer){0};
}
