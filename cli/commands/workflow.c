/* The workflow for GitHub Actions that `init --github` writes. */
#include "base/escape.h"
#include "bench/revisions/git.h"
#include "cli/commands/commands.h"

#include <string.h>

extern const char cg_embedded_github_actions_yml[];

#define RESULTS " --json >> \"$RUNNER_TEMP/results.jsonl\" || status=$?\n"
#define INDENT "          "

/* The commit that this cgrig was built from, or NULL. */
static char *own_commit(void) {
    g_autofree char *path = cg_installed_path("share/cgrig/commit");
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL) || !*g_strstrip(text))
        return NULL;
    return g_steal_pointer(&text);
}

/* The example runs `verify`. This puts in its place a command for each part that the project has.
 * On a pull request, the commit before is its base. */
static void fit_to_project(GString *text, const cg_project *project) {
    static const char verify[] = INDENT "cgrig verify --junit \"$RUNNER_TEMP/junit.xml\"" RESULTS;
    g_autoptr(GString) commands = g_string_new(project->game ? verify : "");
    g_autoptr(GString) packages = g_string_new("libyaml-dev");
    g_autofree char *regressions = project->game ? g_path_get_basename(project->regressions) : NULL;
    /* The upload takes patterns. A name that is no plain word could break the YAML. */
    if (regressions && g_regex_match_simple("^[\\w.-]+$", regressions, G_REGEX_RAW, 0))
        g_string_append_printf(text, INDENT "  **/%s/\n", regressions);
    if (project->fuzz_groups->len) {
        g_string_append_printf(commands,
                               INDENT "cgrig fuzz --time 120 --out \"$RUNNER_TEMP/fuzz\" --junit "
                                      "\"$RUNNER_TEMP/junit%s.xml\"" RESULTS,
                               project->game ? "-fuzz" : "");
        g_string_append(packages, " afl++ clang libclang-rt-dev llvm");
        g_string_append(text, INDENT "  ${{ runner.temp }}/fuzz/findings\n");
    }
    if (project->bench_line) {
        g_string_append(commands, INDENT "cgrig compare HEAD~1 --filter ." RESULTS);
        g_string_append(packages, " libbenchmark-dev");
        g_string_replace(text, "checkout@v5\n",
                         "checkout@v5\n        with:\n" INDENT "fetch-depth: 2\n", 1);
    }
    g_string_replace(text, verify, commands->str, 1);
    g_string_replace(text, "libyaml-dev", packages->str, 1);
}

/* `inside` is the project's folder within its repository, with a last slash unless it is empty. */
static GString *workflow_text(const char *inside, const char *commit) {
    /* The example's first lines say how to use it by hand. */
    GString *text = g_string_new(strstr(cg_embedded_github_actions_yml, "# Set the repository"));
    g_autofree char *pinned = g_strdup_printf("\"%s\"", commit ? commit : "");
    if (commit)
        g_string_replace(text, "${{ vars.CGRIG_COMMIT }}", pinned, 1);
    g_autoptr(GString) folder = g_string_new(inside);
    g_string_replace(folder, "'", "''", 0);
    g_autofree char *setting = g_strdup_printf("PROJECT: './%s'", folder->str);
    g_string_replace(text, "PROJECT: ./", setting, 1);
    return text;
}

/* Outside a repository, the project's folder is taken for the top of one. */
bool cli_write_workflow(const cg_project *project, GError **error) {
    if (!project->game && !project->fuzz_groups->len && !project->bench_line)
        return cg_throw(error, "%s has no bot, fuzz target or benchmark for a workflow to run",
                        project->file);

    g_autofree char *inside = cg_git(project->folder, NULL, "rev-parse", "--show-prefix");
    g_autofree char *up = cg_git(NULL, NULL, "rev-parse", "--show-cdup");
    /* A repository may hold several projects. */
    g_autofree char *folder = inside && *inside ? g_strndup(inside, strlen(inside) - 1) : NULL;
    g_autofree char *word = folder ? cg_file_word(folder) : NULL;
    g_autofree char *name = g_strdup_printf("cgrig%s%s.yml", word ? "-" : "", word ? word : "");
    g_autofree char *path =
        g_build_filename(inside && up ? up : project->folder, ".github", "workflows", name, NULL);
    g_autofree char *commit = own_commit();
    g_autoptr(GString) text = workflow_text(inside ? inside : "", commit);
    fit_to_project(text, project);
    if (!cg_file_save(path, text->str, text->len, error))
        return false;
    cli_say(CLI_PLAIN, "wrote %s\n", path);
    cli_say(CLI_PLAIN,
            "On GitHub, set the repository variable CGRIG_URL to the git URL of cgrig%s.\n",
            commit ? "" : ", and CGRIG_COMMIT to the commit to use");
    return true;
}
