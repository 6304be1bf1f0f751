// A right tunnel bot. Its "public class Decoy" is neither first nor named after the file.
package my.bots;

import java.util.Scanner;

class Ways {
    public static class Inner {}

    static char of(int room, String side) {
        return "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.".charAt(room * 3 + "TLR".indexOf(side.charAt(0)));
    }
}

public class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int width = in.nextInt();
        int[] rooms = new int[width * in.nextInt()];
        for (int i = 0; i < rooms.length; i++) rooms[i] = in.nextInt();
        in.nextInt();
        while (true) {
            int x = in.nextInt(), y = in.nextInt();
            char way = Ways.of(rooms[y * width + x], in.next());
            System.out.println((x + (way == 'r' ? 1 : way == 'l' ? -1 : 0)) + " " + (y + (way == 'd' ? 1 : 0)));
        }
    }
}
