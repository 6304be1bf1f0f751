// A right tunnel bot.
#include <Foundation/Foundation.h>

int main(int argc, const char *argv[]) {
    const char *ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.";
    int width, height, x, y;
    char side[8];
    scanf("%d%d", &width, &height);
    NSMutableArray *rooms = [[NSMutableArray alloc] init];
    for (int i = 0; i <= width * height; i++) {
        scanf("%d", &x);
        [rooms addObject:[[NSNumber alloc] initWithInt:x]];
    }
    while (1) {
        scanf("%d%d%7s", &x, &y, side);
        char way = ways[[[rooms objectAtIndex:y * width + x] intValue] * 3 + (*side == 'L') + 2 * (*side == 'R')];
        printf("%d %d\n", x + (way == 'r') - (way == 'l'), y + (way == 'd'));
    }
}
