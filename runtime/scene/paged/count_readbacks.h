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

/* The same for one emitter, or UINT32_MAX if no report has arrived. */
uint32_t mote_reports_peek_row(MoteWorld *world, const MoteGroup *group, uint32_t row);

/* Waits for the GPU, and brings each group's `fault` up to date. */
void mote_reports_await_faults(MoteWorld *world);

/* The most that an entry has. */
enum { MOTE_REPORTED_PLANES = 3 };

static inline uint32_t mote_plane_word(const MoteReportEntry *entry, uint32_t plane) {
    return entry->offset + plane * entry->rows;
}

static inline uint32_t mote_census_word(const MoteGroup *group, const MoteReportEntry *entry, uint32_t page) {
    return mote_plane_word(entry, entry->planes) + group->census.slab_starts.items[page >> MOTE_SLAB_BITS] +
           page % MOTE_SLAB_PAGES;
}

/* The rest are for snapshots, and all are GL. An `age` counts the latest reports from the oldest. */

/* Waits for those, so that the world's totals include them. */
void mote_reports_await(MoteWorld *world);

/* A report's words, and a group's entry in them, which has no planes if there is none. */
const uint32_t *mote_reports_pending(MoteWorld *world, const MoteGroup *group, int age, MoteReportEntry *entry);

MoteStatus mote_reports_forget(MoteWorld *world);

/* After that: adds an entry with the given planes and census, and gives the words, in which it is all zeroes. */
MoteStatus mote_reports_forge(MoteWorld *world, MoteGroup *group, int age, MoteReportEntry *entry, uint32_t **words);
