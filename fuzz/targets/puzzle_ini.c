/* A puzzle.ini that is read gives the same settings when it is written plainly and read again; a
 * refusal names a line. Any text will do as a config.ini. A table of languages that passes its
 * check has commands that can be filled in. */
#include "fuzz/targets/oracle.h"

#include "puzzle/own/manifest.h"
#include "runner/language/languages.h"

static void read_as_languages(const char *text, size_t size) {
    g_autoptr(GPtrArray) groups = cg_language_groups_new();
    g_autoptr(GError) error = NULL;
    cg_ini ini = {.file = "input", .other_group = cg_language_group, .data = groups};
    if (!cg_ini_parse(&ini, text, size, &error) || !cg_check_languages(groups, "input", &error)) {
        require_message_inside(error->message, text, size);
        return;
    }
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < groups->len; i++) {
        const char *run = ((const cg_language *)groups->pdata[i])->settings[CG_RUN];
        g_auto(GStrv) words = run ? cg_fill_words(run, values) : NULL;
        REQUIRE(!run || words[0]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const keys[CG_SETTINGS] = {
        "name",     "referee",   "sdk-classpath", "cases",   "generator",
        "max-size", "reference", "validator",     "checker", "simplest",
        "score",    "better",    "players",       "league",  "disqualified-score"};
    const char *text = (const char *)data;
    g_auto(cg_manifest) manifest = {0};
    g_autoptr(GError) error = NULL;
    if (cg_manifest_parse(&manifest, "input", text, size, &error)) {
        g_autoptr(GString) plain = g_string_new("[puzzle]\n");
        for (int i = 0; i < CG_SETTINGS; i++) {
            if (manifest.values[i])
                g_string_append_printf(plain, "%s=%s\n", keys[i], manifest.values[i]);
        }
        g_auto(cg_manifest) again = {0};
        REQUIRE(cg_manifest_parse(&again, "again", plain->str, plain->len, NULL));
        for (int i = 0; i < CG_SETTINGS; i++)
            REQUIRE(g_strcmp0(manifest.values[i], again.values[i]) == 0 &&
                    g_strcmp0(manifest.values[i], "") != 0);
        REQUIRE(manifest.max_size >= 1 &&
                !(manifest.values[CG_REFEREE_PROGRAM] && manifest.values[CG_SDK_CLASSPATH]));
    } else {
        require_message_inside(error->message, text, size);
    }
    read_as_languages(text, size);
    g_autofree char *config = g_strndup(size ? text : "", size);
    if (cg_manifest_add_config(&manifest, "config.ini", config, NULL))
        REQUIRE(manifest.least_players != 1 && manifest.least_players <= manifest.most_players &&
                manifest.most_players <= CG_MAX_SEATS);
    return 0;
}
