// examples/greedy.py in Java.
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Scanner;

class Player {
    static final int[] STEPS = {-11, 11, -1, 1};
    static String board = "";

    static boolean isFloor(int cell) {
        return cell >= 0 && cell < 110 && board.charAt(cell) != '*';
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        in.nextInt();
        for (int row = 0; row < 10; row++) board += in.next() + "*";
        for (int player = board.indexOf('P'); ; ) {
            int[] distance = new int[110];
            Arrays.fill(distance, 100);
            ArrayDeque<Integer> queue = new ArrayDeque<>();
            queue.add(in.nextInt() * 11 + in.nextInt());
            distance[queue.peek()] = 0;
            while (!queue.isEmpty()) {
                int cell = queue.poll();
                for (int step : STEPS) {
                    if (!isFloor(cell + step) || distance[cell + step] < 100) continue;
                    distance[cell + step] = distance[cell] + 1;
                    queue.add(cell + step);
                }
            }
            int best = -1;
            for (int move = 0; move < 4; move++) {
                int to = player + STEPS[move];
                if (isFloor(to) && (best < 0 || distance[to] < distance[player + STEPS[best]])) best = move;
            }
            player += STEPS[best];
            System.out.println("UDLR".charAt(best));
        }
    }
}
