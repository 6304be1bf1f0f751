/* Writes merged results as one page that needs nothing else. */
#include "cli/views/views.h"

#include "cli/views/page_data.h"

extern const char cg_embedded_page_html[], cg_embedded_page_css[], cg_embedded_dom_js[],
    cg_embedded_words_js[], cg_embedded_charts_js[], cg_embedded_board_js[],
    cg_embedded_difference_js[], cg_embedded_story_js[], cg_embedded_stories_js[],
    cg_embedded_address_js[], cg_embedded_replay_js[], cg_embedded_losses_js[],
    cg_embedded_verify_js[], cg_embedded_games_js[], cg_embedded_comparisons_js[],
    cg_embedded_searches_js[], cg_embedded_profiles_js[], cg_embedded_contests_js[],
    cg_embedded_seats_js[], cg_embedded_page_js[];

bool cli_write_html(const cg_results *results, const char *path, GError **error) {
    g_autoptr(cg_draft) draft = cli_output_file(path, CLI_PAGE_MARK, error);
    if (!draft)
        return false;
    g_autofree char *text = cli_page_data(results);
    g_autofree char *script =
        g_strconcat(cg_embedded_dom_js, cg_embedded_words_js, cg_embedded_charts_js,
                    cg_embedded_board_js, cg_embedded_difference_js, cg_embedded_story_js,
                    cg_embedded_stories_js, cg_embedded_address_js, cg_embedded_replay_js,
                    cg_embedded_losses_js, cg_embedded_verify_js, cg_embedded_games_js,
                    cg_embedded_comparisons_js, cg_embedded_searches_js, cg_embedded_profiles_js,
                    cg_embedded_contests_js, cg_embedded_seats_js, cg_embedded_page_js, NULL);
    g_autoptr(GString) page = g_string_new(cg_embedded_page_html);
    /* The users' text goes in last, so that none of it is taken for a placeholder. */
    g_string_replace(page, "/*STYLE*/", cg_embedded_page_css, 1);
    g_string_replace(page, "/*SCRIPT*/", script, 1);
    g_string_replace(page, "/*DATA*/", text, 1);
    fputs(page->str, draft->stream);
    return cg_draft_overwrite(draft, error);
}
