#include "runtime/gpu/timer.h"

void mote_timer_start(MoteTimer *timer) {
    if (timer->state == MOTE_TIMER_PENDING) return;
    if (!timer->queries[0]) glGenQueries(2, timer->queries);
    glQueryCounter(timer->queries[0], GL_TIMESTAMP);
    timer->state = MOTE_TIMER_RUNNING;
}

void mote_timer_stop(MoteTimer *timer) {
    if (timer->state != MOTE_TIMER_RUNNING) return;
    glQueryCounter(timer->queries[1], GL_TIMESTAMP);
    timer->state = MOTE_TIMER_PENDING;
}

double mote_timer_read(MoteTimer *timer) {
    GLuint available = 0;
    if (timer->state == MOTE_TIMER_PENDING)
        glGetQueryObjectuiv(timer->queries[1], GL_QUERY_RESULT_AVAILABLE, &available);
    if (available) {
        GLuint64 start = 0;
        GLuint64 stop = 0;
        glGetQueryObjectui64v(timer->queries[0], GL_QUERY_RESULT, &start);
        glGetQueryObjectui64v(timer->queries[1], GL_QUERY_RESULT, &stop);
        timer->milliseconds = stop > start ? (double)(stop - start) / 1e6 : 0;
        timer->state = MOTE_TIMER_IDLE;
    }
    return timer->milliseconds;
}

void mote_timer_free(MoteTimer *timer) {
    if (timer->queries[0]) glDeleteQueries(2, timer->queries);
    *timer = (MoteTimer){0};
}
