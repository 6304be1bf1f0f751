#include "puzzle/own/program.h"

#include "base/files.h"
#include "runner/language/languages.h"
#include "runner/process/pause.h"

#include <string.h>

/* Python finds the files beside a program, those in the puzzle's folder, and the module for
 * referees. Node finds those beside CGRIG_SOURCE. */
static char **environment_for(const char *path, const char *folder) {
    g_autofree char *ours = cg_installed_path("share/cgrig/referee");
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *home = g_path_get_dirname(absolute);
    g_autofree char *paths = g_strjoin(":", home, folder, ours, g_getenv("PYTHONPATH"), NULL);
    g_autofree char *setting = g_strconcat("PYTHONPATH=", paths, NULL);
    g_autofree char *source = g_strconcat("CGRIG_SOURCE=", absolute, NULL);
    return g_strdupv(
        (char **)CG_WORDS(setting, source, "PYTHONDONTWRITEBYTECODE=1", "PYTHONUTF8=1"));
}

/* Takes `built` and `argv`. */
static cg_program *new_program(const char *path, const char *folder, cg_built *built, char **argv,
                               GError **error) {
    g_autoptr(cg_program) program = g_new(cg_program, 1);
    *program = (cg_program){.path = g_strdup(path),
                            .argv = argv,
                            .folder = g_strdup(folder),
                            .env = environment_for(path, folder),
                            .built = built};
    /* A build's paths are relative to the current folder, where the program will not run. */
    for (char **word = argv; *word; word++) {
        g_autofree char *given = *word;
        *word =
            g_str_has_prefix(given, "./") ? g_canonicalize_filename(given, NULL) : g_strdup(given);
    }
    char *found = cg_find_program(argv[0], NULL, error);
    if (!found)
        return NULL;
    g_free(argv[0]);
    argv[0] = found;
    return g_steal_pointer(&program);
}

/* A script that runs where it lies finds its neighbours by its own path. Bash and PHP stumble over
 * CRLF or a byte order mark, and then run the clean copy. */
static char **command_in_place(const cg_built *built, const char *absolute) {
    char **argv = g_strdupv(built->argv);
    const char *setting = built->language ? built->language->settings[CG_IN_PLACE] : NULL;
    if (!setting || strcmp(setting, "no") == 0 || built->source.bad_line ||
        (strcmp(setting, "if-clean") == 0 && !built->source.is_clean))
        return argv;
    g_autofree char *copy = g_strconcat("./", built->folder, "/", built->copy_name, NULL);
    for (char **word = argv; *word; word++) {
        if (strcmp(*word, copy) == 0) {
            g_free(*word);
            *word = g_strdup(absolute);
        }
    }
    return argv;
}

cg_program *cg_program_build(const char *path, const char *folder, GError **error) {
    if (!cg_language_of(path) && g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_file_test(path, G_FILE_TEST_IS_EXECUTABLE)) {
        cg_set_error(
            error, "%s is in none of the bot languages: give it a #! line, and make it executable",
            path);
        return NULL;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *home = g_path_get_dirname(absolute);
    bool compiled = cg_language_takes_flags(cg_language_of(path));
    cg_built *built = cg_build_bot(
        path,
        compiled ? (cg_build_options){.cflags = "-O2", .neighbours = home} : (cg_build_options){0},
        error);
    return built ? new_program(path, folder, built, command_in_place(built, absolute), error)
                 : NULL;
}

/* As for Java, an entry that ends in a star stands for the jars in its folder. */
static bool add_class_path(GStrvBuilder *words, const char *entry, const char *folder,
                           GError **error) {
    g_autofree char *path = g_canonicalize_filename(entry, folder);
    if (!g_str_has_suffix(path, "/*")) {
        g_strv_builder_add(words, path);
        return g_file_test(path, G_FILE_TEST_EXISTS)
                   ? true
                   : cg_throw(error, "%s does not exist: build the referee first", entry);
    }
    *strrchr(path, '/') = '\0';
    g_autoptr(GPtrArray) files = cg_list_folder(path, error);
    for (guint i = 0; files && i < files->len; i++) {
        if (g_regex_match_simple("\\.jar$", files->pdata[i], G_REGEX_RAW | G_REGEX_CASELESS, 0))
            g_strv_builder_add(words, files->pdata[i]);
    }
    return files != NULL;
}

cg_program *cg_program_for_sdk(const char *classpath, const char *folder, GError **error) {
    g_autofree char *source = cg_installed_path("share/cgrig/referee/SdkHost.java");
    g_autoptr(cg_built) built = cg_build_bot(source, (cg_build_options){0}, error);
    if (!built)
        return NULL;
    g_autofree char *classes = g_strconcat("./", built->folder, "/classes", NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    /* The first three keep the JVM's own threads from taking a processor while the bot thinks. */
    g_strv_builder_add_many(words, "java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
                            "-XX:-UsePerfData", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable",
                            "-Dfile.encoding=UTF-8", "--add-opens=java.base/java.lang=ALL-UNNAMED",
                            "-cp", classes, "SdkHost", NULL);
    g_auto(GStrv) entries = g_strsplit(classpath, ":", -1);
    for (char **entry = entries; *entry; entry++) {
        if (!add_class_path(words, g_strstrip(*entry), folder, error))
            return NULL;
    }
    return new_program("the SDK referee", folder, g_steal_pointer(&built),
                       g_strv_builder_end(words), error);
}

static char **command_with(const cg_program *program, const char *const *words) {
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)program->argv);
    if (words)
        g_strv_builder_addv(all, (const char **)words);
    return g_strv_builder_end(all);
}

GString *cg_program_run(const cg_program *program, const char *const *words, const char *input,
                        cg_tool_ending *ending, GError **error) {
    g_auto(cg_memory_file) file = {0};
    if (!cg_memory_file_with(&file, input, strlen(input), error))
        return NULL;
    g_auto(GStrv) argv = command_with(program, words);
    GString *output = cg_run((cg_command){.argv = (const char *const *)argv,
                                          .env = (const char *const *)program->env,
                                          .folder = program->folder,
                                          .name = program->path,
                                          .input = file.path,
                                          .ending = ending,
                                          .most_bytes = ((size_t)CG_MAX_IN_OUT_MIB + 1) << 20,
                                          .most_seconds = CG_PROGRAM_SECONDS},
                             error);
    if (!output && error) {
        g_autofree char *written = (*error)->message;
        (*error)->message = cg_program_messages(program, written);
    }
    if (output && program->built->source.bad_line && strstr(output->str, "\uFFFD")) {
        cg_set_error(error, "%s:%d: this line is not UTF-8, which spoils what the program prints",
                     program->path, program->built->source.bad_line);
        g_string_free(g_steal_pointer(&output), TRUE);
    }
    return output;
}

void cg_program_start(const cg_program *program, cg_child *child, const char *const *words,
                      const char *setting) {
    g_auto(GStrv) argv = command_with(program, words);
    g_auto(GStrv) envp = cg_environment((const char *const *)program->env);
    cg_child_open(child, CG_ERRORS + 1, false);
    cg_child_start(
        child, cg_launch_value((cg_launch){.argv = argv, .envp = envp, .folder = program->folder}),
        setting);
}

static void keep_end_of_errors(const cg_child *child) {
    enum { KEPT = 4096 };
    GString *errors = child->texts[CG_ERRORS];
    g_string_erase(errors, 0, (gssize)(errors->len - MIN(errors->len, KEPT)));
}

cg_program_news cg_program_read(cg_child *child, GString *output, gint64 deadline) {
    GString *fresh = child->texts[CG_OUTPUT];
    if (child->texts[CG_INPUT]->len)
        cg_child_write(child);
    while (!fresh->len) {
        /* What it started could hold its output open after its exit. */
        if (child->ours[CG_OUTPUT] < 0 || (child->exited && !cg_child_read(child, CG_OUTPUT)))
            return CG_PROGRAM_ENDED;
        if (cg_clock_us() > deadline)
            return CG_PROGRAM_SILENT;
        if (!fresh->len && !cg_child_wait(child, deadline))
            return CG_PROGRAM_ENDED;
        keep_end_of_errors(child);
    }
    g_string_append_len(output, fresh->str, (gssize)fresh->len);
    g_string_truncate(fresh, 0);
    return cg_clock_us() > deadline ? CG_PROGRAM_SILENT : CG_PROGRAM_WROTE;
}

char *cg_program_stop(cg_child *child, gint64 deadline, int *status) {
    while (child->pid && !child->exited && child->ours[CG_OUTPUT] < 0 && cg_clock_us() < deadline &&
           cg_child_wait(child, deadline))
        keep_end_of_errors(child);
    *status = cg_child_end(child).status;
    for (int reads = 0; reads < 32 && cg_child_read(child, CG_ERRORS); reads++)
        keep_end_of_errors(child);
    if (!child->failure)
        return cg_describe_status(*status);
    *status = -1;
    return g_strdup_printf("could not be started (%s)", g_strerror(child->failure));
}

bool cg_program_shows(const cg_program *program, cg_language_setting sign, const char *messages) {
    const cg_language *language = program->built->language;
    return cg_language_sees(language ? language : cg_language_run_by(program->argv[0]), sign,
                            messages);
}

char *cg_program_messages(const cg_program *program, const char *written) {
    const char *copy_name = program->built->copy_name;
    g_autoptr(GRegex) copy = copy_name ? cg_copy_finder(copy_name) : NULL;
    return g_strstrip(cg_with_own_path(copy, program->path, written, -1));
}

cg_player *cg_program_as_player(const cg_program *program, cg_limits limits, GError **error) {
    cg_player *player =
        cg_player_new(program->path, program->built->language, (const char *const *)program->argv,
                      (const char *const *)program->env, limits, error);
    if (player)
        player->folder = g_strdup(program->folder);
    if (player && program->built->language)
        cg_player_set_source(player, program->path, program->built->copy_name);
    return player;
}

void cg_program_free(cg_program *program) {
    g_free(program->path);
    g_strfreev(program->argv);
    g_free(program->folder);
    g_strfreev(program->env);
    cg_built_free(program->built);
    g_free(program);
}
