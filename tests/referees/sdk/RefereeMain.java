package com.codingame.gameengine.core;

import java.io.InputStream;
import java.io.PrintStream;
import java.util.Scanner;

/**
 * A stand-in for an SDK referee, with its habits: static state, a Scanner that it closes, talk on
 * System.out, and a last GET_GAME_INFO that it never reads. Each bot must repeat the case's number.
 */
public final class RefereeMain {
    private static int gamesSoFar;

    private RefereeMain() {
    }

    public static void main(String[] args) {
        PrintStream out = System.out;
        System.setOut(System.err);
        start(System.in, out);
    }

    public static void start(InputStream in, PrintStream out) {
        try (Scanner scanner = new Scanner(in)) {
            System.out.println("a referee's own talk");
            scanner.nextLine();
            int players = Integer.parseInt(scanner.nextLine());
            int number = Integer.parseInt(scanner.nextLine().replace("seed=", ""));
            StringBuilder scores = new StringBuilder();
            out.print("[[MONITORING] 0]\n");
            for (int seat = 0; seat < players; seat++) {
                scanner.nextLine();
                out.print("[[NEXT_PLAYER_INPUT] 1]\n" + number + "\n[[NEXT_PLAYER_INFO] 3]\n" + seat + "\n1\n1050\n");
                out.flush();
                boolean answered = scanner.nextLine().startsWith("[[SET_PLAYER_OUTPUT] 2");
                boolean right = answered && Long.parseLong(scanner.nextLine()) >= 0 && scanner.nextLine().equals("" + number);
                scores.append(seat + " " + (right ? 1 : 0) + "\n");
            }
            String league = System.getProperty("league.level");
            // A checkout has this library, and it must be on the class path.
            if (league != null && RefereeMain.class.getResource("/com/google/gson/Gson.class") == null) {
                throw new IllegalStateException("no Gson");
            }
            out.print("[[INFOS] 1]\n\u00a4RED\u00a4game " + ++gamesSoFar + " of a " + System.getProperty("game.mode") + " referee in "
                + (league == null ? "" : "league " + league + " and ") + "process " + ProcessHandle.current().pid() + "\u00a7RED\u00a7\n");
            out.print("[[METADATA] 1]\n{\"Points\":\"" + number + ".0\"}\n[[SCORES] " + players + "]\n" + scores);
        } catch (RuntimeException failure) {
            out.print("[[FAIL] 1]\n" + failure + "\n");
            throw failure;
        } finally {
            out.flush();
        }
    }
}
