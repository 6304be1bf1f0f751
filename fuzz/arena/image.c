/* Loads the bot as a shared object, and puts its static memory back before each game.
 *
 * The C++ library is linked into that object, so the state of cin and cout is put back with the
 * rest. bot.ld keeps the bot's constructors from the loader, and marks the bounds that are used
 * here. */
#include "fuzz/arena/arena.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Zeroes up to this size are simply written. A page fault takes as long as clearing so many pages.
 */
enum { SMALL_BYTES = 1 << 15, CLEARS_A_FAULT = 16, MOST_GAMES_KEPT = 1024 };

typedef void constructor(void);
typedef int main_function(int argc, char **argv, char **envp);

/* Memory, and what it held when the bot had been loaded. */
typedef struct snapshot {
    char *start, *copy;
    size_t size;
} snapshot;

static struct {
    void *bot;
    main_function *main;
    constructor **constructors, **constructors_end;
    snapshot data, thread_data;
    char *zeroes; /* the bot's own .bss, in whole pages */
    size_t zeroes_size;
    uint8_t *is_there;  /* for each of those pages, and then 0 up to a whole word */
    size_t usual_pages; /* that the first game after they were given back touched */
    int games;          /* since then */
    /* libc's own, as ASan's would refuse to touch the gaps between the bot's variables. */
    void *(*copy)(void *to, const void *from, size_t size);
    void *(*fill)(void *to, int byte, size_t size);
} image;

static void *symbol(void *library, const char *name) {
    void *address = library ? dlsym(library, name) : NULL;
    if (!address) {
        dprintf(STDERR_FILENO, "ERROR: the bot cannot be loaded: %s\n", dlerror());
        _exit(2);
    }
    return address;
}

void *cg_image_symbol(const char *name) {
    return symbol(image.bot, name);
}

static snapshot take_snapshot(char *start, size_t size) {
    return (snapshot){
        .start = start, .copy = image.copy(g_malloc(size + 1), start, size), .size = size};
}

static int find_thread_data(struct dl_phdr_info *module, G_GNUC_UNUSED size_t size, void *id) {
    for (int i = 0; module->dlpi_tls_modid == *(size_t *)id && i < module->dlpi_phnum; i++) {
        if (module->dlpi_phdr[i].p_type == PT_TLS && module->dlpi_tls_data)
            image.thread_data = take_snapshot(module->dlpi_tls_data, module->dlpi_phdr[i].p_memsz);
    }
    return 0;
}

/* Making the locale and the streams takes longer than a light game, so it is done once, before the
 * snapshot. Each std::ios_base::Init of the bot's then only counts itself, and flushes at its end.
 */
static void start_streams(void *bot) {
    void (*begin)(char *) = (void (*)(char *))dlsym(bot, "_ZNSt8ios_base4InitC1Ev");
    void (*end)(char *) = (void (*)(char *))dlsym(bot, "_ZNSt8ios_base4InitD1Ev");
    char object = 0;
    if (begin && end) {
        begin(&object);
        end(&object);
    }
}

void cg_image_load(const char *path) {
    void *libc = dlopen("libc.so.6", RTLD_NOW), *bot = image.bot = dlopen(path, RTLD_NOW);
    image.main = (main_function *)symbol(bot, "main");
    image.copy = (void *(*)(void *, const void *, size_t))symbol(libc, "memmove");
    image.fill = (void *(*)(void *, int, size_t))symbol(libc, "memset");
    image.constructors = symbol(bot, "cg_bot_constructors");
    image.constructors_end = symbol(bot, "cg_bot_constructors_end");
    start_streams(bot);
    char *data = symbol(bot, "cg_bot_data");
    image.data = take_snapshot(data, (size_t)((char *)symbol(bot, "cg_bot_data_end") - data));
    image.zeroes = symbol(bot, "cg_bot_zeroes");
    image.zeroes_size = (size_t)((char *)symbol(bot, "cg_bot_zeroes_end") - image.zeroes);
    image.is_there = g_malloc0(image.zeroes_size / (size_t)getpagesize() + 1 + sizeof(uint64_t));
    /* A huge page would be cleared whole by each game that touched it. */
    madvise(image.zeroes, image.zeroes_size, MADV_NOHUGEPAGE);
    /* Asking for a thread-local variable makes the loader allocate them all. */
    symbol(bot, "cg_bot_thread_local");
    size_t id = 0;
    dlinfo(bot, RTLD_DI_TLS_MODID, &id);
    dl_iterate_phdr(find_thread_data, &id);
}

/* Clears the pages that are in memory, and returns how many there are. */
static size_t clear_touched_pages(void) {
    size_t page = (size_t)getpagesize(), pages = (image.zeroes_size + page - 1) / page, touched = 0;
    for (size_t first = 0; first < pages; first += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, image.is_there + first, sizeof word);
        for (size_t i = first; word && i < first + sizeof word; i++) {
            if (image.is_there[i] & 1)
                image.fill(image.zeroes + i * page, 0, page);
            touched += image.is_there[i] & 1;
        }
    }
    return touched;
}

/* A game touches little of a large array, and mostly the same pages as the game before. So the
 * pages that have been touched are kept and cleared. They are given back once clearing them all
 * costs more than a game's faults would, as happens with a hash table. */
static void reset_zeroes(void) {
    if (image.zeroes_size <= SMALL_BYTES ||
        mincore(image.zeroes, image.zeroes_size, image.is_there) != 0) {
        image.fill(image.zeroes, 0, image.zeroes_size);
        return;
    }
    size_t touched = clear_touched_pages();
    if (!image.games++)
        image.usual_pages = touched;
    if (touched > CLEARS_A_FAULT * image.usual_pages || image.games == MOST_GAMES_KEPT) {
        madvise(image.zeroes, image.zeroes_size, MADV_DONTNEED);
        image.games = 0;
    }
}

void cg_image_reset(void) {
    image.copy(image.data.start, image.data.copy, image.data.size);
    image.copy(image.thread_data.start, image.thread_data.copy, image.thread_data.size);
    reset_zeroes();
}

int cg_image_run(void) {
    for (constructor **each = image.constructors; each < image.constructors_end; each++)
        (*each)();
    return image.main(1, (char *[]){(char[]){"bot"}, NULL}, environ);
}
