// See README.md.
import java.util.Scanner;

class Player {
    static final String WAYS = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.";
    static int games;
    static byte[] taken;

    static void goWrong(String fault) {
        if (fault.equals("exit")) System.exit(3);
        if (fault.equals("throw")) throw new IllegalStateException("planted");
        if (fault.equals("memory")) taken = new byte[1000 << 20];
        while (fault.equals("spin")) Thread.onSpinWait();
    }

    public static void main(String[] args) {
        String fault = System.getenv().getOrDefault("FAULT", "");
        int odds = Integer.parseInt(System.getenv().getOrDefault("ODDS", "9999"));
        int stale = games++, sum = 0;
        if (fault.equals("random")) System.err.println(new java.util.Random().nextLong());
        Scanner in = new Scanner(System.in);
        int width = in.nextInt();
        int[] rooms = new int[width * in.nextInt()];
        for (int i = 0; i < rooms.length; i++) sum += rooms[i] = in.nextInt();
        in.nextInt();
        for (int turn = 1; ; turn++) {
            int x = in.nextInt(), y = in.nextInt();
            char way = WAYS.charAt(rooms[y * width + x] * 3 + "TLR".indexOf(in.next().charAt(0)));
            if (turn == 2 && sum % odds == 0) goWrong(fault);
            System.out.println((stale + x + (way == 'r' ? 1 : way == 'l' ? -1 : 0)) + " " + (y + (way == 'd' ? 1 : 0)));
        }
    }
}
