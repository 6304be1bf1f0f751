/* Uses the installed library: solves a tunnel, and plays the solution under the referee. */
#include <cgrig.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    const char *text = "2 2\n11 13\n0 3\n1\n0 0 TOP\n";
    char error[256];
    cg_puzzle *puzzle = cg_puzzle_parse(text, strlen(text), error, sizeof error);
    if (!puzzle) {
        fprintf(stderr, "%s\n", error);
        return 1;
    }
    char *answers = cg_puzzle_solve(puzzle, "statement");
    cg_session *session = cg_session_start(puzzle, "statement");
    for (const char *answer = strtok(answers, "\n"); answer; answer = strtok(NULL, "\n")) {
        printf("%s -> %s\n", cg_session_prompt(session), answer);
        const char *verdict = cg_session_answer(session, answer, strlen(answer));
        if (verdict)
            puts(verdict);
    }
    cg_session_free(session);
    free(answers);
    cg_puzzle_free(puzzle);
    return 0;
}
