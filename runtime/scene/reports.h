/* What the GPU tells the CPU after each frame: how many live in each row, how many were dropped, and now and then a
 * census of each page. All of it is GL. */
#pragma once

#include "runtime/scene/effect.h"

/* At the end of a frame. */
MoteStatus mote_reports_send(MoteWorld *world);

/* At the start of one: frees and compacts pages by the report that is due. It waits only if the GPU is that far behind.
 */
MoteStatus mote_reports_receive(MoteWorld *world);

/* How many live, by the latest report that has arrived. Nothing that is simulated depends on it. */
double mote_reports_peek(MoteWorld *world);
