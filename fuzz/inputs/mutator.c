#include "fuzz/inputs/mutator.h"

#include "fuzz/inputs/targets.h"
#include "puzzle/casefile.h"

#include <string.h>

/* A case of that size still fits an input when it is printed. */
enum { MOST_CASE_BYTES = 1200, LENGTHEN_ONE_IN = 512 };

struct cg_mutator {
    const cg_target *target;
    GPtrArray *seeds;
};

cg_mutator *cg_mutator_new(const char *target) {
    const cg_target *named = target ? cg_target_named(target) : NULL;
    if (!named)
        return NULL;
    cg_mutator *mutator = g_new(cg_mutator, 1);
    *mutator = (cg_mutator){.target = named, .seeds = cg_target_seeds(named)};
    return mutator;
}

void cg_mutator_free(cg_mutator *mutator) {
    g_ptr_array_unref(mutator->seeds);
    g_free(mutator);
}

static long nearby_number(long value, cg_rng *rng) {
    static const long edges[] = {0, 1, 9, 10, 13, 20, 97, 99, 100, 255, 256, G_MAXINT32};
    int kind = cg_below(rng, 8);
    if (kind == 0)
        return edges[cg_below(rng, G_N_ELEMENTS(edges))];
    return kind < 3 ? CLAMP(value, 0, G_MAXINT32) + cg_between(rng, -1, 1) : cg_below(rng, 10);
}

/* A fault in the fast solver must fell the target, and not the engine that runs this mutator. */
static int plain_turns(const cg_case *instance) {
    cg_position position = cg_position_start(instance, 0);
    int turns = instance->game->solve_plain(position.play, false).turns;
    cg_position_end(&position);
    return turns;
}

/* Coverage hardly tells a long game from a longer one, so no engine climbs towards the longest.
 * This does, for a random number of steps, and takes the case. */
static cg_case *lengthen(const cg_generator *generator, cg_case *instance, cg_rng *rng) {
    int turns = plain_turns(instance);
    for (int steps = 1 << cg_between(rng, 4, 12); steps; steps--) {
        cg_case *mutant = generator->mutate(instance, rng);
        int mutant_turns = mutant && mutant->size <= MOST_CASE_BYTES ? plain_turns(mutant) : -1;
        if (mutant_turns < turns) {
            free(mutant);
            continue;
        }
        free(instance);
        instance = mutant;
        turns = mutant_turns;
    }
    return instance;
}

/* What follows the case is made anew to fit it: a bot's output after a NUL, or else prompts. */
static bool mutate_case(const char *text, size_t size, bool may_lengthen, GString *out,
                        cg_rng *rng) {
    size_t length = strnlen(text, size);
    cg_reader reader;
    cg_error error;
    cg_line more;
    if (!cg_reader_open(&reader, text, length, &error))
        return false;
    const cg_game *game = cg_case_game(cg_any_game(NULL), &reader);
    g_autoptr(cg_case) instance = game ? game->parse(&reader, &error) : NULL;
    if (!instance)
        return false;
    /* cg_mutate would leave out cases that are unusual or cannot be won, which are wanted here. */
    const cg_generator *generator = cg_generator_of(game);
    g_autoptr(cg_case) mutant = generator->mutate ? generator->mutate(instance, rng) : NULL;
    if (mutant && may_lengthen && game->solve_plain && cg_one_in(rng, LENGTHEN_ONE_IN))
        mutant = lengthen(generator, mutant, rng);
    cg_input_maker *make = cg_make_case;
    if (length < size)
        make = cg_make_output;
    else if (cg_next_line(&reader, &more))
        make = cg_make_prompts;
    make(out, mutant ? mutant : instance, rng);
    return true;
}

/* Returns a new value to stand in its place. */
static json_t *mutate_value(json_t *value, cg_rng *rng) {
    g_autoptr(GString) text = g_string_new("");
    if (json_is_string(value) &&
        mutate_case(json_string_value(value), json_string_length(value), false, text, rng))
        return json_string(text->str);
    if (json_is_number(value) && !cg_one_in(rng, 16))
        return json_integer(nearby_number((long)json_integer_value(value), rng));
    if (json_array_size(value)) {
        size_t index = (size_t)cg_below(rng, (int)json_array_size(value));
        g_autoptr(json_t) copy = json_deep_copy(json_array_get(value, index));
        json_t *array = value, *mutant = mutate_value(copy, rng);
        if (cg_one_in(rng, 3))
            json_array_insert_new(array, index, mutant);
        else
            json_array_set_new(array, index, mutant);
        return json_incref(value);
    }
    if (json_object_size(value)) {
        void *field = json_object_iter(value);
        for (int skip = cg_below(rng, (int)json_object_size(value)); skip; skip--)
            field = json_object_iter_next(value, field);
        json_object_iter_set_new(value, field, mutate_value(json_object_iter_value(field), rng));
        return json_incref(value);
    }
    return cg_one_in(rng, 4) ? json_null() : json_incref(value);
}

/* Changes one of the objects in the input, or repeats one. */
static bool mutate_json(const char *text, size_t size, GString *out, cg_rng *rng) {
    g_autoptr(json_t) documents = json_array();
    json_error_t end = {.position = 0};
    for (size_t at = 0; at < size; at += (size_t)end.position) {
        if (json_array_append_new(
                documents, json_loadb(text + at, size - at, JSON_DISABLE_EOF_CHECK, &end)) != 0)
            break;
    }
    if (!json_array_size(documents))
        return false;
    json_decref(mutate_value(documents, rng));
    size_t layout = size > 1 && text[1] == '\n' && json_array_size(documents) == 1 ? JSON_INDENT(1)
                                                                                   : JSON_COMPACT;
    for (size_t i = 0; i < json_array_size(documents); i++) {
        g_autofree char *line = json_dumps(json_array_get(documents, i), layout | JSON_ENCODE_ANY);
        g_string_append_printf(out, "%s\n", line);
    }
    return true;
}

/* Replaces the number or the protocol's word at a random place. */
static bool mutate_word(const char *text, size_t size, GString *out, cg_rng *rng) {
    static const char *const sides[] = {"TOP", "LEFT", "RIGHT", "top", "Left"};
    size_t start = (size_t)cg_below(rng, (int)size);
    while (start < size && !g_ascii_isalnum(text[start]))
        start++;
    if (start == size)
        return false;
    size_t end = start;
    while (start && g_ascii_isalnum(text[start - 1]))
        start--;
    while (end < size && g_ascii_isalnum(text[end]))
        end++;
    g_autofree char *word = g_strndup(text + start, end - start);
    g_string_append_len(out, text, (gssize)start);
    if (g_ascii_isdigit(*word))
        g_string_append_printf(out, "%ld",
                               nearby_number((long)g_ascii_strtoll(word, NULL, 10), rng));
    else if (size == 1)
        g_string_append_c(out, "UDLRudlr"[cg_below(rng, 8)]);
    else if (end == size && !memchr(text, '=', size))
        g_string_append(out, sides[cg_below(rng, G_N_ELEMENTS(sides))]);
    else
        return false;
    g_string_append_len(out, text + end, (gssize)(size - end));
    return true;
}

/* Where a line counts the lines after it, repeats the last one and raises the count to match. No
 * single change to the bytes does both, and the generators keep within the count's limit. */
static bool grow_list(const char *text, size_t size, GString *out, cg_rng *rng) {
    g_autofree char *copy = g_strndup(text, size);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(copy), "\n", -1);
    int total = (int)g_strv_length(lines), count = 1;
    while (count < total &&
           !g_ascii_string_to_signed(lines[total - 1 - count], 10, count, count, NULL, NULL))
        count++;
    if (count >= total)
        return false;
    int added = cg_between(rng, 1, 12);
    for (int i = 0; i < total + added; i++) {
        if (i == total - 1 - count)
            g_string_append_printf(out, "%d\n", count + added);
        else
            g_string_append_printf(out, "%s\n", lines[MIN(i, total - 1)]);
    }
    return true;
}

/* False if the input does not have the target's structure. */
static bool mutate_structure(const cg_target *target, const char *text, size_t size, GString *out,
                             cg_rng *rng) {
    if (!size)
        return false;
    if (target->one_line || cg_one_in(rng, 12))
        return mutate_word(text, size, out, rng);
    if (cg_one_in(rng, 64) && grow_list(text, size, out, rng))
        return true;
    return *text == '{' || *text == '[' ? mutate_json(text, size, out, rng)
                                        : mutate_case(text, size, !target->parser, out, rng);
}

/* Short ones run faster, and mutation makes them grow. */
static const GString *short_seed(const cg_mutator *mutator, cg_rng *rng) {
    const GString *shortest = NULL;
    for (int draw = 0; draw < 8; draw++) {
        const GString *seed = mutator->seeds->pdata[cg_below(rng, (int)mutator->seeds->len)];
        shortest = !shortest || seed->len < shortest->len ? seed : shortest;
    }
    return shortest;
}

size_t cg_mutate_input(const cg_mutator *mutator, uint8_t *data, size_t size, size_t capacity,
                       uint64_t seed) {
    const cg_target *target = mutator->target;
    cg_rng rng = {.state = seed};
    g_autoptr(GString) out = g_string_new("");
    /* A corpus fills up with refusals, each for its own error path, and their mutants are refused
     * too. So such an input gives way to a seed. One line cannot be told from a refusal here. */
    bool doubted = target->one_line && !target->parser && !cg_one_in(&rng, 4);
    if (doubted || !mutate_structure(target, (const char *)data, size, out, &rng)) {
        if (target->parser && !cg_one_in(&rng, 16))
            return 0;
        const GString *fresh = short_seed(mutator, &rng);
        if (!mutate_structure(target, fresh->str, fresh->len, g_string_truncate(out, 0), &rng))
            g_string_append_len(g_string_truncate(out, 0), fresh->str, (gssize)fresh->len);
    }
    /* A file gets one kind of line end throughout, which no change to single bytes would give. */
    if (!target->one_line && !memchr(out->str, '\r', out->len) && cg_one_in(&rng, 32))
        g_string_replace(out, "\n", cg_one_in(&rng, 4) ? "\r" : "\r\n", 0);
    if (out->len > capacity)
        return 0;
    memcpy(data, out->str, out->len);
    return out->len;
}
