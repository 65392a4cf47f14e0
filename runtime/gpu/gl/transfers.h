/* The state that moves pixels and query results between GL and the CPU's memory: see host_state.h. */
#pragma once

/* Each function turns off the host's settings for one kind of transfer, until the state guard ends. It unbinds
 * the buffer of pixels at each call. */
void mote_transfers_prepare_uploads(void);
void mote_transfers_prepare_downloads(void);
void mote_transfers_prepare_queries(void);
