/* Memory that the arena shares with cgrig and with AFL++'s other processes. */
#include "fuzz/arena/arena.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

void *cg_shared_memory(const char *name, size_t size) {
    const char *folder = g_getenv(CG_ENGINE_FOLDER);
    if (!folder)
        return g_malloc0(size);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    void *memory = fd >= 0 && posix_fallocate(fd, 0, (off_t)size) == 0
                       ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)
                       : MAP_FAILED;
    if (memory == MAP_FAILED) {
        dprintf(STDERR_FILENO, "ERROR: %s cannot be written\n", path);
        _exit(2);
    }
    close(fd);
    return memory;
}
