#include "results/sink.h"

bool cg_sink_put(cg_sink sink, cg_record *record, GError **error) {
    bool taken = sink.record(record, sink.data, error);
    cg_record_unref(record);
    return taken;
}

void cg_sink_progress(cg_sink sink, double fraction, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    sink.progress(fraction, text);
}

void cg_sink_problem(cg_sink sink, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    sink.problem(text);
}
