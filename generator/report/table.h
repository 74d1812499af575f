/* The report's two forms. Both show the same rows; JSON has a few more figures. */
#ifndef KGEN_TABLE_H
#define KGEN_TABLE_H

#include "report/report.h"

/* As a table, or as JSON. */
const char *render_report(Report report, const Options *options);

#endif
