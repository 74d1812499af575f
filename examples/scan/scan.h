/* In the hand-written scan, a block scans one tile. */
#ifndef SCAN_H
#define SCAN_H

enum { SCAN_THREADS = 128, SCAN_ITEMS = 8, SCAN_TILE = SCAN_THREADS * SCAN_ITEMS };

#endif
