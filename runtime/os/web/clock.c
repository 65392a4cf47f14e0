#include "runtime/os/clock.h"

#include "runtime/os/web/page.h"

double mote_steady_seconds(void) { return mote_page_steady_seconds(); }

/* A page cannot tell how long its thread has run. */
double mote_thread_seconds(void) { return mote_page_steady_seconds(); }

double mote_calendar_seconds(void) { return mote_page_calendar_seconds(); }
