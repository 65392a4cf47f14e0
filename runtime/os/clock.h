/* The system's clocks, in seconds. */
#pragma once

/* Real time, from an arbitrary start. It never goes back. */
double mote_steady_seconds(void);

/* The CPU time that the calling thread has used. Reading it costs a system call. */
double mote_thread_seconds(void);

/* Time since 1970, as files' times count it. */
double mote_calendar_seconds(void);
