// A right tunnel bot.
#include <iostream>
#include <string>
#include <vector>

int main() {
    const std::string ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.";
    size_t width, height, x, y;
    std::cin >> width >> height;
    std::vector<size_t> rooms(width * height);
    for (size_t &room : rooms)
        std::cin >> room;
    std::cin >> x;
    for (std::string from; std::cin >> x >> y >> from;) {
        char way = ways[rooms[y * width + x] * 3 + std::string("TLR").find(from[0])];
        std::cout << x + (way == 'r') - (way == 'l') << ' ' << y + (way == 'd') << '\n';
    }
}
