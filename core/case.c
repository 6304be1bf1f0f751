#include "core/case.h"

#include "core/alloc.h"

#include <stdio.h>
#include <string.h>

static bool line_is(cg_line line, const char *text) {
    size_t size = (size_t)(line.end - line.at);
    return *line.at == *text && strlen(text) == size && memcmp(line.at, text, size) == 0;
}

const cg_game *cg_case_game(cg_candidates candidates, cg_reader *reader) {
    cg_reader ahead = *reader;
    cg_line line;
    if (!cg_next_line(&ahead, &line))
        return NULL;
    for (const cg_game *const *game = candidates.games; *game; game++) {
        if (line_is(line, (*game)->name)) {
            *reader = ahead;
            return *game;
        }
    }
    if (candidates.named && !candidates.named->recognises)
        return candidates.named;
    for (const cg_game *const *game = candidates.games; *game; game++) {
        if ((*game)->recognises && (*game)->recognises(line))
            return *game;
    }
    return NULL;
}

/* Returns the case if the text ends at `rest`. Otherwise frees it, and returns NULL. */
static cg_case *require_end(cg_case *instance, cg_reader rest, cg_error *error) {
    cg_line line;
    if (!instance || !cg_next_line(&rest, &line))
        return instance;
    cg_unexpected(&line, "nothing more after the case", error);
    free(instance);
    return NULL;
}

/* Adds advice to the error if the text would be a case, with a game's name before it. */
static void suggest_name(cg_candidates candidates, cg_reader start, cg_error *error) {
    for (const cg_game *const *game = candidates.games; *game; game++) {
        cg_reader reader = start;
        cg_case *instance = (*game)->recognises ? NULL : (*game)->parse(&reader, &(cg_error){0});
        if (instance) {
            free(instance);
            size_t used = strlen(error->message);
            snprintf(error->message + used, sizeof error->message - used,
                     "; a case of a game such as %s needs its name as the first line",
                     (*game)->name);
            return;
        }
    }
}

static cg_case *read_unnamed(cg_candidates candidates, cg_reader *reader) {
    const cg_game *game = cg_case_game((cg_candidates){.games = candidates.games}, reader);
    return game ? game->parse(reader, &(cg_error){0}) : NULL;
}

/* A text that is no case of the named game may be another game's. It is not if it only starts like
 * one, so the end or one more case must follow. */
static cg_case *read_other_game(cg_candidates candidates, cg_reader *reader) {
    cg_case *instance = read_unnamed(candidates, reader);
    cg_reader ahead = *reader;
    if (!instance || !cg_next_line(&ahead, &(cg_line){0}))
        return instance;
    ahead = *reader;
    cg_case *next = read_unnamed(candidates, &ahead);
    if (!next) {
        free(instance);
        return NULL;
    }
    free(next);
    return instance;
}

static cg_case *read_one(cg_candidates candidates, cg_reader *reader, cg_error *error) {
    cg_reader start = *reader;
    const cg_game *game = cg_case_game(candidates, reader);
    if (!game) {
        cg_line line;
        if (cg_expect_line(reader, &line, "a case, but there is only empty space", error))
            cg_unexpected(&line, "a case's first line: its size or K, and nothing else", error);
        return NULL;
    }
    cg_case *instance = game->parse(reader, error);
    if (instance)
        return instance;
    if (game->recognises) {
        suggest_name(candidates, start, error);
        return NULL;
    }
    *reader = start;
    return read_other_game(candidates, reader);
}

cg_case *cg_case_read(cg_candidates candidates, cg_reader *reader, cg_error *error) {
    cg_case *instance = read_one(candidates, reader, error);
    cg_reader ahead = *reader;
    return cg_case_game(candidates, &ahead) ? instance : require_end(instance, *reader, error);
}

cg_case *cg_case_read_last(cg_candidates candidates, cg_reader *reader, cg_error *error) {
    cg_case *instance = read_one(candidates, reader, error);
    return require_end(instance, *reader, error);
}

cg_case *cg_case_parse(cg_candidates candidates, const char *text, size_t size, cg_error *error) {
    cg_reader reader;
    if (!cg_reader_open(&reader, text, size, error))
        return NULL;
    return cg_case_read_last(candidates, &reader, error);
}

char *cg_case_print(const cg_case *instance, cg_form form) {
    const cg_game *game = instance->game;
    char *body = game->print(instance, form);
    if (form == CG_FORM_SETUP || game->recognises || game->kind != CG_BUILT_IN)
        return body;
    size_t size = strlen(game->name) + strlen(body) + sizeof "\n";
    char *text = cg_alloc(size);
    snprintf(text, size, "%s\n%s", game->name, body);
    free(body);
    return text;
}

cg_case *cg_case_copy(const cg_case *instance) {
    return memcpy(cg_alloc(instance->size), instance, instance->size);
}

cg_facts cg_case_facts(const cg_case *instance) {
    return instance->game->facts ? instance->game->facts(instance) : (cg_facts){0};
}
