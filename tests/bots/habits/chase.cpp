// A greedy chaser in a contest's style, which answers "stale" unless it starts as a new process
// does. The environment's HABIT says how it reads and ends:
//   cin       cin and cout, as they come
//   unsynced  the same after sync_with_stdio(false) and tie(nullptr)
//   exit      unsynced; on turn 12 it exits, and leaves the answer for cout's last flush
//   catch     it gives each answer from inside a handler for an exception
#pragma GCC optimize("Ofast,inline")
#pragma GCC target("popcnt")
#include <cstdlib>
#include <iostream>
#include <map>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>
using namespace std;

const string habit = getenv("HABIT");
const map<char, pair<int, int>> moves = {
    {'U', {-1, 0}}, {'D', {1, 0}}, {'L', {0, -1}}, {'R', {0, 1}}};
vector<string> board(10);
vector<int> *leaked = new vector<int>(1000, 1);
mt19937 luck;
int large[1 << 24];

// A global whose constructor reads the first line.
int k = 0;
struct Opening {
    Opening() {
        if (habit == "unsynced" || habit == "exit") {
            ios::sync_with_stdio(false);
            cin.tie(nullptr);
        }
        cin >> k;
    }
} opening;

bool is_fresh() {
    static vector<int> games;
    thread_local string seen;
    games.push_back(1);
    seen += 'x';
    bool is_decimal = cout.flags() & ios::dec;
    cout << hex;
    return games.size() == 1 && seen == "x" && leaked->at(5)++ == 1 && !large[1 << 23]++ &&
           is_decimal && k && !current_exception();
}

int step(int cell, char move) {
    int y = cell / 10 + moves.at(move).first, x = cell % 10 + moves.at(move).second;
    return y < 0 || y > 9 || x < 0 || x > 9 || board[y][x] == '*' ? -1 : y * 10 + x;
}

char choose(int player, int sus) {
    vector<int> distance(100), queue{sus};
    distance[sus] = 1;
    for (size_t at = 0; at < queue.size() && !distance[player]; at++) {
        for (char move : {'U', 'D', 'L', 'R'}) {
            int next = step(queue[at], move);
            if (next >= 0 && !distance[next]) {
                distance[next] = distance[queue[at]] + 1;
                queue.push_back(next);
            }
        }
    }
    string nearer;
    for (const auto &[move, way] : moves) {
        if (step(player, move) >= 0 && distance[step(player, move)] == distance[player] - 1)
            nearer += move;
    }
    return nearer.at(luck() % nearer.size());
}

int main() {
    if (!is_fresh())
        cout << "stale" << endl;
    int player = 0, row, column;
    for (int y = 0; y < 10; y++) {
        cin >> board[y];
        player = board[y].find('P') < 10 ? 10 * y + (int)board[y].find('P') : player;
    }
    for (int turn = 1; cin >> row >> column; turn++) {
        char move = choose(player, 10 * row + column);
        player = step(player, move);
        cerr << "turn " << turn << endl;
        cout << move;
        if (habit == "exit" && turn == 12) {
            cout << '\n';
            exit(0);
        }
        try {
            stoi(habit == "catch" ? "no number" : "1");
            cout << endl;
        } catch (const invalid_argument &) {
            cout << endl;
        }
    }
}
