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

/* Clearing a page takes about an eighth of the time of a page fault. Which of the two is cheaper
 * for a large array is looked at again every so many games. */
enum { SMALL_BYTES = 1 << 16, CLEARS_A_FAULT = 8, GAMES_BETWEEN_LOOKS = 256 };

typedef void constructor(void);
typedef int main_function(int argc, char **argv, char **envp);

/* Memory, and what it held when the bot had been loaded. */
typedef struct snapshot {
    char *start, *copy;
    size_t size;
} snapshot;

static struct {
    main_function *main;
    constructor **constructors, **constructors_end;
    snapshot data, thread_data;
    char *zeroes; /* the bot's own .bss, in whole pages */
    size_t zeroes_size;
    bool clears; /* the zeroes by writing them, and not by giving their pages back */
    long games;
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
    void *libc = dlopen("libc.so.6", RTLD_NOW), *bot = dlopen(path, RTLD_NOW);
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
    /* A huge page would be cleared whole by each game that touched it. */
    madvise(image.zeroes, image.zeroes_size, MADV_NOHUGEPAGE);
    /* Asking for a thread-local variable makes the loader allocate them all. */
    symbol(bot, "cg_bot_thread_local");
    size_t id = 0;
    dlinfo(bot, RTLD_DI_TLS_MODID, &id);
    dl_iterate_phdr(find_thread_data, &id);
}

/* Whether the last game, which began with none of the pages, touched many of them. */
static bool was_mostly_used(void) {
    size_t page = (size_t)getpagesize(), pages = (image.zeroes_size + page - 1) / page, used = 0;
    g_autofree unsigned char *is_there = g_malloc0(pages);
    mincore(image.zeroes, image.zeroes_size, is_there);
    for (size_t i = 0; i < pages; i++)
        used += is_there[i] & 1;
    return used * CLEARS_A_FAULT >= pages;
}

static void reset_zeroes(void) {
    long phase = image.games++ % GAMES_BETWEEN_LOOKS;
    if (image.zeroes_size <= SMALL_BYTES)
        image.clears = true;
    else if (phase < 2)
        image.clears = phase && was_mostly_used();
    if (image.clears || madvise(image.zeroes, image.zeroes_size, MADV_DONTNEED) != 0)
        image.fill(image.zeroes, 0, image.zeroes_size);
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
