/* Places the arrays of a traced launch in one block of memory, touching or overlapping. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include "trace.h"
#include "trial.h"

/* The last four concern two arrays of one type, of which one is written. */
enum class Layout {
    apart,        /* far from each other, and aligned alike */
    adjacent,     /* each array's first byte follows another's last */
    same_pointer, /* one array, passed twice */
    edge,         /* one's last element is the other's first */
    interleaved,  /* one starts a few elements after the other */
    read_back     /* some call stores an element through one, then loads it through the other */
};

struct Placed {
    Trial trial;
    bool is_shared;    /* some byte is stored through one array and touched through another */
    bool reads_back;   /* some call loads through one array what it has stored through another */
    bool has_conflict; /* two calls touch one byte, and one of them stores it */
    int conflicting_calls[2]; /* two such calls */
};

int64_t round_down(int64_t value, int64_t unit);

/* Whether the kernel allows `first`, which it writes, to share elements with `second`. */
bool may_overlap(const Case &of, const Trace &trace, int first, int second);

/* Fills what the trace touches in a trial that has its layout, and notes how arrays and calls meet.
 */
void replay(const Case &of, const Trace &trace, Placed &placed);

/* Gives nothing if no two arrays suit the layout. */
std::optional<Placed> lay_out(const Case &of, const Trace &trace, Layout layout);

#endif
