/* The referee and its plain twin give the same inputs and the same verdict. The input is a case, a
 * NUL, and answers; the bot waits where there is none, or it is not well spelt. */
#include "fuzz/targets/fall_oracle.h"

#include "core/fall2/protocol.h"

#include <glib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *text = (const char *)data;
    size_t length = size ? strnlen(text, size) : 0;
    cg_case *instance = case_in(&cg_fall3_game, data, length);
    if (!instance)
        return 0;
    cg_reader answers = {.at = text + MIN(length + 1, size), .end = text + size, .line = 1};
    answers.line_start = answers.at;
    cg_position position = cg_position_start(instance, 0);
    cg_plain_fall plain = cg_plain_fall_start(cg_as_fall(instance));
    while (position.step.status == CG_CONTINUE) {
        cg_line line;
        g_autofree char *answer = cg_next_line(&answers, &line)
                                      ? g_strndup(line.at, (size_t)(line.end - line.at))
                                      : g_strdup("");
        bool spelt = cg_fall_parse_answer(answer, strlen(answer), &plain.fall->grid).spelling ==
                     CG_FALL_ANSWER;
        require_same_turn(&position, &plain, spelt ? answer : "WAIT");
    }
    cg_position_end(&position);
    free(instance);
    return 0;
}
