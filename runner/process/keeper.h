/* The supervisor of a child (see child.h), which starts its programs and ends them.
 *
 * A keeper has no other children. So all that it finds below itself belongs to the one program, and
 * ending that cannot harm another seat's bot or a referee. */
#ifndef CG_RUNNER_PROCESS_KEEPER_H
#define CG_RUNNER_PROCESS_KEEPER_H

#include <glib.h>
#include <stdbool.h>

/* How to start a program. Its texts are borrowed. */
typedef struct cg_launch {
    const char *program; /* a path; if NULL, argv[0] is */
    char **argv, **envp;
    const char *folder;   /* to run in; may be NULL */
    bool in_empty_folder; /* it runs in a new one instead, which goes when it is ended */
    guint64 most_bytes;   /* that it can write to a file; 0 is no limit */
    /* Unless it is 0, the shell's soft limits are lifted, and the stack is given this size. */
    guint64 stack_bytes;
    /* Turns address randomisation off. The ASan of gcc 12 and clang 14 can crash at start-up on
     * kernels with vm.mmap_rnd_bits=32, and Google Benchmark from 1.9.3 would start itself again.
     */
    bool fixed_addresses;
    bool pauses_itself; /* it is cgrig, which stops its own children and its clock on SIGTSTP */
} cg_launch;

/* A floating value, which can go to another process. */
GVariant *cg_launch_value(cg_launch launch);

/* The parent sends "(v@ay)", a launch and one more setting for its environment, with the program's
 * descriptors. Or it sends "i": a signal for the program, or 0 to end it.
 *
 * The keeper sends "(iix)", one of these with its two figures. */
typedef enum cg_keeper_news {
    CG_STARTED, /* its pid, or minus an errno value; and the monotonic time just before */
    CG_EXITED,  /* it stays a zombie until it is ended, so /proc still has its times */
    CG_ENDED /* its status as wait() gives it; and the largest resident size in its tree, in KiB */
} cg_keeper_news;

/* A supervisor's body. */
void cg_keep(int socket, const void *unused);

#endif
