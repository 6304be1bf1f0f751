#!/usr/bin/env bats
# Whose fault a slow turn is: the bot's, or the machine's.
# shellcheck disable=SC2016
load common

teardown() {
    [[ ! -s busy ]] || xargs kill <busy
}

# The first processor that this test may use.
CPU=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)

# crowd [COUNT]: busy loops on that processor. Each has a session, as the kernel may share time by sessions.
crowd() {
    for _ in $(seq "${1-6}"); do
        setsid taskset -c "$CPU" sh -c 'while :; do :; done' 3>&- &
        echo $! >>busy
    done
}

# worker CODE: a bot that runs this on the well's second turn. work(MS) computes for that long,
# search(MS) until that much time has passed, and end_crowd() ends the busy loops.
worker() {
    cat >worker.c <<C
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>
static void *work(long ms) {
    for (struct timespec used = {0}; used.tv_nsec < ms * 1000000;) clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return NULL;
}
static void search(long ms) {
    struct timespec start, now;
    clock_gettime(CLOCK_MONOTONIC, &start);
    do clock_gettime(CLOCK_MONOTONIC, &now);
    while ((now.tv_sec - start.tv_sec) * 1000 + (now.tv_nsec - start.tv_nsec) / 1000000 < ms);
}
static void end_crowd(void) {
    FILE *ids = fopen("busy", "r");
    for (int id; ids && fscanf(ids, "%d", &id) == 1;) kill(id, SIGTERM);
    remove("busy");
}
static void in_threads(int count, long ms) {
    pthread_t threads[count];
    for (int i = 0; i < count; i++) pthread_create(&threads[i], NULL, (void *)work, (void *)ms);
    for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
}
int main(void) {
    char line[99];
    for (int i = 0; i < 6; i++) fgets(line, sizeof line, stdin);
    puts("0 1");
    fgets(line, sizeof line, stdin);
    $1;
    puts("0 2");
}
C
    cc worker.c -o worker
}

@test "an overrun is a timeout though it comes only once" {
    for overrun in 'sleep 9' 'while :; do :; done'; do
        rm -rf once
        run -1 --separate-stderr cgrig judge tunnel well.txt well.txt --json -- sh -c "echo 0 1; if mkdir once; then $overrun; fi; echo 0 2"
        holds summary '.verdicts == {win: 1, timeout: 1} and .later_turns_us.max >= 150000'
    done
}

@test "a turn that the machine held up is excused once a replay is on time, and every view says so" {
    worker 'work(60), end_crowd()'
    crowd 20
    run -0 --separate-stderr cgrig judge tunnel well.txt --turn-ms 600 --junit j.xml --json -- taskset -c "$CPU" ./worker
    holds game '.verdict == "win" and .excused_overruns >= 1 and .machine_delay_us > 0 and .played_again >= 1'
    echo "$output" >held.jsonl
    grep -q "not counted" j.xml
    run -0 cgrig report held.jsonl --html held.html
    says "not counted: the machine"
    browse held.html 'document.body.innerText'
    says "that the machine caused"
}

@test "a busy machine is no excuse for a bot that is too slow anyway" {
    worker 'work(250)'
    crowd
    run -1 --separate-stderr cgrig judge tunnel well.txt --json -- taskset -c "$CPU" ./worker
    holds game '.verdict == "timeout" and .turns == 2'
    run -1 --separate-stderr cgrig judge tunnel well.txt --json -- taskset -c "$CPU" sh -c 'echo 0 1; sleep 1; echo 0 2'
    holds game '.verdict == "timeout"'
}

@test "with no count of waits from the kernel, cgrig says so and blames no bot for waiting" {
    cat >blind.c <<'C'
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
#define HIDE(name) int name(const char *path, int flags, int mode) { \
    return ((int (*)(const char *, int, int))dlsym(RTLD_NEXT, #name))(strstr(path, "schedstat") ? "/none" : path, flags, mode); }
HIDE(open) HIDE(open64) HIDE(access)
C
    cc -shared -fPIC blind.c -o blind.so
    worker 'work(60), end_crowd()'
    crowd 20
    run -0 env LD_PRELOAD="$PWD/blind.so" cgrig judge tunnel well.txt --turn-ms 600 -- taskset -c "$CPU" ./worker
    says schedstat
}

@test "a bot's own threads and children are not the machine" {
    for fault in 'for (int i = 0; i < 40; i++) in_threads(8, 1)' 'if (!vfork()) usleep(400000), _exit(0)'; do
        worker "$fault"
        run -1 --separate-stderr taskset -c "$CPU" cgrig judge tunnel well.txt --json --bot worker
        holds game '.verdict == "timeout" and .turns == 2'
    done
}

@test "the machine's overruns do not end a search" {
    worker ''
    sed -i 's/^int main(void)/__attribute__((constructor)) static void start(void) { work(60), end_crowd(); }\nint unused(void)/' worker.c
    cc worker.c "$BOTS/tunnel.c" -w -o slow
    crowd 20
    run -0 --separate-stderr cgrig stress tunnel --time 1 --jobs 1 --first-turn-ms 600 --json -- taskset -c "$CPU" ./slow
    holds stress '.excused_overruns > 0 and .findings == 0'
}

is_stopped() {
    [[ $(ps -o state= -p "$1") == T ]]
}

@test "Ctrl-Z stops the bot, and the clock with it" {
    mkfifo gate
    set -m
    cgrig judge tunnel well.txt --first-turn-ms 1500 --json -- sh -c 'echo $$ >ids; read -r _ <gate; exec cgrig-tunnel-bot' >out 3>&- &
    eventually has_lines 1 ids
    kill -TSTP $!
    eventually is_stopped "$(cat ids)"
    eventually is_stopped $!
    sleep 2
    kill -CONT $!
    echo >gate
    eventually grep -q summary out
    output=$(cat out) holds game '.verdict == "win" and .latency_us[0] < 1500000'
}

@test "Ctrl-Z stops a referee too" {
    puzzle p "referee = referee"
    echo 7 >p/cases/seven.txt
    mkfifo p/gate
    script_file p/referee 'echo $$ >ids; read -r _ <gate' \
        "printf '[[NEXT_PLAYER_INPUT] 1]\ngo\n[[NEXT_PLAYER_INFO] 3]\n0\n1\n9000\n[[SCORES] 1]\n0 1\n'"
    set -m
    cgrig judge p -- cat >out 3>&- &
    eventually has_lines 1 p/ids
    kill -TSTP $!
    eventually is_stopped "$(cat p/ids)"
    eventually is_stopped $!
    kill -CONT $!
    echo >p/gate
    eventually grep -q "won 1 of 1" out
}
