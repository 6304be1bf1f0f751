#include "bench/suite/suite.h"

#include <cstring>
#include <sstream>

Cases generated(const cg_game *game, int count, bool hard) {
    cg_recipe recipe{};
    recipe.generator = cg_generator_of(game);
    recipe.seed = 1;
    recipe.hard = hard;
    return generated(recipe, count);
}

Cases generated(const cg_recipe &recipe, int count) {
    Cases cases;
    cg_error error;
    for (int i = 0; i < count; i++)
        cases.emplace_back(cg_generate(&recipe, static_cast<uint64_t>(i), &error));
    return cases;
}

Cases stored(const char *text, const cg_game *game) {
    Cases cases;
    cg_reader reader;
    cg_error error;
    cg_reader_open(&reader, text, std::strlen(text), &error);
    while (Owned<cg_case> instance{cg_case_read(cg_any_game(nullptr), &reader, &error)}) {
        if (instance->game == game)
            cases.push_back(std::move(instance));
    }
    return cases;
}

const char *tell(const cg_game *game, void *memory, const std::string &lines) {
    const char *answer = "";
    cg_error error;
    for (size_t start = 0, end = 0; end < lines.size(); start = end + 1) {
        for (end = start; end < lines.size() && lines[end] != '\n';)
            end++;
        if (!game->bot->hear(memory, cg_line_of(&lines[start], end - start, 1), &answer, &error))
            return nullptr;
    }
    return answer;
}

std::string printed(const cg_case *instance, cg_form form) {
    return Owned<char>(cg_case_print(instance, form)).get();
}

namespace {

constexpr int kSurprises = 3;

struct Recording {
    const cg_case *instance;
    Surprise surprise;
    Owned<void> memory;
    Transcript transcript;
};

std::string tell(const Recording &game, const std::string &lines) {
    const char *answer = ::tell(game.instance->game, game.memory.get(), lines);
    return answer ? answer : "";
}

cg_answer ask_bot(cg_position *position, void *data) {
    auto &game = *static_cast<Recording *>(data);
    if (game.surprise && position->turns > kSurprises)
        return {};
    std::string input(position->step.input, std::strlen(position->step.input) - 1);
    game.transcript.prompts.push_back(game.surprise ? game.surprise(game.instance, position->play)
                                                    : input);
    const std::string &answer =
        game.transcript.answers.emplace_back(tell(game, game.transcript.prompts.back()));
    return {answer.c_str(), answer.size()};
}

} // namespace

Transcript record(const cg_case *instance, Surprise surprise) {
    Recording game{instance, surprise, Owned<void>(instance->game->bot->start(CG_STATEMENT)), {}};
    std::istringstream setup(printed(instance, CG_FORM_SETUP));
    for (std::string line; std::getline(setup, line);)
        tell(game, game.transcript.setup.emplace_back(line));

    cg_position position = cg_position_start(instance, CG_STATEMENT);
    cg_position_play(&position, ask_bot, &game);
    cg_position_end(&position);
    bool lost = position.step.status != CG_CONTINUE && position.step.status != CG_WON;
    return lost ? Transcript{} : game.transcript;
}
