/* A target's corpus: a folder of inputs, each named by its SHA-1, as libFuzzer names them. */
#ifndef CG_FUZZ_CAMPAIGN_CORPUS_H
#define CG_FUZZ_CAMPAIGN_CORPUS_H

#include "fuzz/campaign/campaign.h"

bool cg_is_named_by_checksum(const char *path);

/* Each of these leaves an empty input out. */
bool cg_corpus_add(const char *corpus, const char *bytes, size_t size, GError **error);
/* A file that is gone is passed over: libFuzzer removes an input once it has a smaller one. */
bool cg_corpus_add_file(const char *corpus, const char *path, GError **error);
/* Adds the files in and below another folder, if there is one. */
bool cg_corpus_import(const char *corpus, const char *from, GError **error);

/* The size of the largest file in or below a folder. */
size_t cg_largest_input(const char *folder);

/* Makes the folder, and adds all that the target starts from. */
bool cg_corpus_seed(const char *corpus, const cg_fuzz_target *target, GError **error);

/* The path of the target's corpus in the campaign, seeded and with nothing set aside. For what only
 * reads a corpus, one that is empty is an error. */
char *cg_ready_corpus(const cg_campaign *campaign, const cg_fuzz_target *target, GError **error);

/* libFuzzer cannot get past an input of the corpus that fails. This moves the one that has the
 * content of `failure` out of its way, and is false if there is none. */
bool cg_corpus_set_aside(const cg_campaign *campaign, const cg_fuzz_target *target,
                         const char *failure);

/* Puts back all that was set aside, by this campaign or by one that was killed. */
bool cg_corpus_restore(const cg_campaign *campaign, const cg_fuzz_target *target, GError **error);

#endif
