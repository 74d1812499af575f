/* Windows for lane loops: a lane takes several adjacent iterations at once, as a thread of any
 * kernel takes adjacent calls. An array that several loops load is held in registers between them.
 */
#ifndef KGEN_PLAN_LANE_WINDOWS_H
#define KGEN_PLAN_LANE_WINDOWS_H

#include "options.h"
#include "plan/window.h"

typedef struct {
    const WindowArray *copied;
    int slot; /* among the registers that a lane keeps for this */
} HeldArray;

typedef struct {
    const Window *window; /* or NULL */
    Reason obstacle;
    LIST(HeldArray) held;
    int warp_group, block_group; /* the windows whose other arrays a lane loads before it calls */
} LaneWindow;

typedef LIST(LaneWindow *) LaneWindows;

LaneWindow plan_lane_window(const LanePart *loop, const Backend *backend);
/* For all the loops of a function. Also sets their groups. */
void choose_held_arrays(LaneWindows windows);

#endif
