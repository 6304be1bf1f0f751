/* Keeps a list of the memory and the files that the bot takes, and releases them after each game.
 */
#include "fuzz/arena/arena.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

static GHashTable *blocks, *files;

static void close_file(void *file) {
    fclose(file);
}

__attribute__((constructor)) static void make_lists(void) {
    blocks = g_hash_table_new_full(NULL, NULL, free, NULL);
    files = g_hash_table_new_full(NULL, NULL, close_file, NULL);
}

void cg_heap_keep(void) {
    g_hash_table_steal_all(blocks);
}

void cg_heap_release(void) {
    if (g_hash_table_size(files))
        g_hash_table_remove_all(files);
    if (g_hash_table_size(blocks))
        g_hash_table_remove_all(blocks);
}

/* An address may be listed already, if libc freed that block for the bot. */
static void *listed(void *block) {
    if (block && !g_hash_table_contains(blocks, block))
        g_hash_table_add(blocks, block);
    return block;
}

/* A new process gets zeroes from its heap, and some bots win only because of that. */
CG_STANDS_IN(void *, malloc, size_t size) {
    return listed(calloc(1, size));
}

CG_STANDS_IN(void *, calloc, size_t count, size_t size) {
    return listed(calloc(count, size));
}

CG_STANDS_IN(void, free, void *block) {
    g_hash_table_steal(blocks, block);
    free(block);
}

CG_STANDS_IN(void *, realloc, void *block, size_t size) {
    g_hash_table_steal(blocks, block);
    return listed(realloc(block, size));
}

CG_STANDS_IN(void *, reallocarray, void *block, size_t count, size_t size) {
    g_hash_table_steal(blocks, block);
    return listed(reallocarray(block, count, size));
}

CG_STANDS_IN(void *, aligned_alloc, size_t alignment, size_t size) {
    return listed(memalign(alignment, size));
}

CG_STANDS_IN(void *, memalign, size_t alignment, size_t size) {
    return listed(memalign(alignment, size));
}

CG_STANDS_IN(int, posix_memalign, void **block, size_t alignment, size_t size) {
    *block = listed(memalign(alignment, size));
    return *block ? 0 : ENOMEM;
}

CG_STANDS_IN(char *, strdup, const char *text) {
    return listed(strdup(text));
}

CG_STANDS_IN(char *, strndup, const char *text, size_t size) {
    return listed(strndup(text, size));
}

/* libc's own would move the bot's block unseen, and the game may end before it returns. */
CG_STANDS_IN(ssize_t, getdelim, char **line, size_t *room, int delimiter, FILE *stream) {
    size_t length = 0;
    for (int byte = EOF; byte != delimiter && (byte = getc(stream)) != EOF;) {
        if (!*line || length + 2 > *room) {
            *room = 2 * length + 120;
            *line = in_place_of_realloc(*line, *room);
        }
        (*line)[length++] = (char)byte;
        (*line)[length] = '\0';
    }
    return length ? (ssize_t)length : -1;
}

/* With optimisation, glibc's header makes getline a call of this. */
CG_STANDS_IN(ssize_t, __getdelim, char **line, size_t *room, int delimiter, FILE *stream) {
    return in_place_of_getdelim(line, room, delimiter, stream);
}

CG_STANDS_IN(ssize_t, getline, char **line, size_t *room, FILE *stream) {
    return in_place_of_getdelim(line, room, '\n', stream);
}

CG_STANDS_IN(FILE *, fopen, const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (file)
        g_hash_table_add(files, file);
    return file;
}

CG_STANDS_IN(FILE *, fopen64, const char *path, const char *mode) {
    return in_place_of_fopen(path, mode);
}

/* A standard stream is only flushed, as the next game needs it. */
CG_STANDS_IN(int, fclose, FILE *file) {
    g_hash_table_steal(files, file);
    return file == stdin || file == stdout || file == stderr ? fflush(file) : fclose(file);
}
