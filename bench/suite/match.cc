// What `cgrig judge` costs a game, beside the least that any referee on a terminal must do.
// A program of its own: these measure wall time across processes, which `compare` cannot use.
#include "bench/suite/suite.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

namespace {

constexpr int kGames = 400;

std::string installed(const char *name) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "../../bin" / name;
}

pid_t spawn(std::vector<std::string> words, int input, int output) {
    std::vector<char *> argv(words.size() + 1);
    for (size_t i = 0; i < words.size(); i++)
        argv[i] = words[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t pid = 0;
    if (posix_spawn(&pid, argv[0], &actions, nullptr, argv.data(), environ) != 0)
        std::abort();
    posix_spawn_file_actions_destroy(&actions);
    return pid;
}

// Each turn's bytes to write, and the bytes that must come back.
using Script = std::vector<std::pair<std::string, std::string>>;

bool play_bare(const std::string &bot, const Script &script) {
    int input[2], ours, theirs;
    termios mode{};
    cfmakeraw(&mode);
    if (pipe2(input, O_CLOEXEC) != 0 || openpty(&ours, &theirs, nullptr, &mode, nullptr) != 0)
        return false;
    pid_t pid = spawn({bot}, input[0], theirs);
    bool right = true;
    for (const auto &[say, expected] : script) {
        char bytes[64];
        std::string heard;
        pollfd ready{ours, POLLIN, 0};
        right = right && write(input[1], say.data(), say.size()) > 0;
        while (right && heard.size() < expected.size()) {
            ssize_t size = poll(&ready, 1, 1000) == 1 ? read(ours, bytes, sizeof bytes) : 0;
            right = size > 0;
            heard.append(bytes, right ? static_cast<size_t>(size) : 0);
        }
        right = right && heard == expected;
    }
    kill(pid, SIGKILL);
    waitpid(pid, nullptr, 0);
    for (int fd : {input[0], input[1], ours, theirs})
        close(fd);
    return right;
}

void bare(benchmark::State &state) {
    std::string bot = installed("cgrig-tunnel-bot");
    std::vector<Script> scripts;
    for (const auto &instance : generated(cg_game_named("tunnel"), kGames)) {
        Transcript game = record(instance.get());
        Script &script = scripts.emplace_back();
        for (size_t turn = 0; turn < game.prompts.size(); turn++)
            script.emplace_back((turn ? "" : printed(instance.get(), CG_FORM_SETUP)) +
                                    game.prompts[turn] + '\n',
                                game.answers[turn] + '\n');
    }
    measure(state, kGames, kGames, [&] {
        long wins = 0;
        for (const Script &script : scripts)
            wins += !script.empty() && play_bare(bot, script);
        return wins;
    });
}
BENCHMARK(bare)->Name("tunnel/match/bare")->UseRealTime();

// The whole command on the same cases, with generating them and its own start-up included.
void judge(benchmark::State &state) {
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    measure(state, kGames, 0, [&] {
        int status = -1;
        waitpid(spawn({installed("cgrig"), "judge", "tunnel", "--seed=1", "--jobs=1", "--no-ini",
                       "--count=" + std::to_string(kGames)},
                      nothing, nothing),
                &status, 0);
        return status;
    });
    close(nothing);
}
BENCHMARK(judge)->Name("tunnel/match/judge")->UseRealTime();

} // namespace
