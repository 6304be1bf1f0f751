/* Draws boards in a terminal, side by side, cropped to their floor and with axes. */
#ifndef CG_CLI_VIEWS_PANEL_H
#define CG_CLI_VIEWS_PANEL_H

#include "cli/views/output.h"

/* A board as it is at frame `last`, with the way taken and the rotations since frame `first`. */
typedef struct cli_panel {
    cli_text title;
    const cg_transcript *transcript;
    guint first, last;
    bool shows_marks; /* the places that the next frame marks, and no earlier rotations */
    cli_style path_style;
} cli_panel;

/* The panels' transcripts all have a board of one size. A line under them explains the marks. */
void cli_view_panels(const cg_legend *legend, const cli_panel *panels, int count,
                     const char *caption);

#endif
